/** By the code of an error from SQLite, the file system or PostgreSQL. */
const FAULTS: [code: RegExp, fault: string][] = [
  [/^(SQLITE_FULL|ENOSPC|EDQUOT|53100)$/, "The disk is full. Make room on it."],
  [/^(SQLITE_CORRUPT|SQLITE_NOTADB|XX001|XX002)$/, "The database is damaged. Restore it from a backup."],
  [/^(SQLITE_READONLY|EROFS|25006)$/, "The storage is read-only. Let c4arena's user write to it."],
  [/^SQLITE_CANTOPEN$/, "The database cannot be opened. Let c4arena's user read and write its folder and files."],
  [/^(SQLITE_IOERR|EIO|EFBIG|58030)$/, "The disk failed to read or write. Check that it is sound and has room."],
  [/^SQLITE_BUSY$/, "Another program keeps the database locked. Close that program."],
];

const codeOf = (error: unknown): string => String((error as NodeJS.ErrnoException | undefined)?.code);

/** The cause of a storage failure and how to fix it, as two sentences. For any other error it is undefined. */
export const storageFault = (error: unknown): string | undefined =>
  FAULTS.find(([code]) => code.test(codeOf(error)))?.[1];
