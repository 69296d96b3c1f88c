/** The rows that one numbered page shows of a longer list. */
export interface Window {
  page: number;
  from: number;
  to: number;
  total: number;
}
