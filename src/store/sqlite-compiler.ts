// The driver frees a statement only at a full garbage collection, which a quiet thread may put off for many minutes.
// So the SQL must not vary with the number of rows or values: then a few statements serve for good.
import { type BinaryOperationNode, PrimitiveValueListNode, SqliteQueryCompiler, type ValuesNode } from "kysely";

type Values = readonly unknown[];

/** A longer list is left as it is, so that padding never takes a statement past SQLite's limit of parameters. */
const MAX_PADDED_VALUES = 4096;

/** One parameter that stands for all the rows of an insert. */
class Rows {
  constructor(readonly rows: Values[]) {}
}

/** The parameters of each run of a compiled statement. There is one run, unless it inserts several rows. */
export function runsOf(parameters: Values): Values[] {
  const at = parameters.findIndex((parameter) => parameter instanceof Rows);
  if (at < 0) return [parameters];
  const [before, after] = [parameters.slice(0, at), parameters.slice(at + 1)];
  return (parameters[at] as Rows).rows.map((row) => before.concat(row, after));
}

export class RecurringQueryCompiler extends SqliteQueryCompiler {
  /** Rows are inserted one by one. The writer's transaction keeps them together. */
  protected override visitValues(node: ValuesNode): void {
    if (node.values.length > 1 && node.values.every(PrimitiveValueListNode.is)) {
      const rows = node.values.map((row) => row.values);
      this.append(`values (${rows[0].map(() => "?").join(", ")})`);
      this.addParameter(new Rows(rows));
    } else super.visitValues(node);
  }

  /** The list after `in` repeats its last value until its length is a power of two. */
  protected override visitBinaryOperation(node: BinaryOperationNode): void {
    const values = PrimitiveValueListNode.is(node.rightOperand) ? node.rightOperand.values : [];
    if (values.length > 2 && values.length < MAX_PADDED_VALUES) {
      const padding = Array(2 ** Math.ceil(Math.log2(values.length)) - values.length).fill(values.at(-1));
      super.visitBinaryOperation({ ...node, rightOperand: PrimitiveValueListNode.create(values.concat(padding)) });
    } else super.visitBinaryOperation(node);
  }
}
