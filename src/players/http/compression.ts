import { brotliDecompressSync, unzipSync } from "node:zlib";
import { MAX_REPLY_BYTES } from "../../../protocol/limits.js";
import type { Exchange } from "./connection.js";

const DECOMPRESSORS = new Map([
  ["gzip", unzipSync],
  ["x-gzip", unzipSync],
  ["deflate", unzipSync],
  ["br", brotliDecompressSync],
]);

/**
 * The referee asks for no compression, but a server may disregard that. A body that cannot be decompressed is left
 * as it came, and is then judged like any other.
 */
export function decompressed(exchange: Exchange): Exchange {
  const decompress = DECOMPRESSORS.get(String(exchange.headers["content-encoding"]).trim().toLowerCase());
  if (!decompress || exchange.problem) return exchange;
  try {
    return { ...exchange, body: decompress(exchange.body, { maxOutputLength: MAX_REPLY_BYTES }) };
  } catch (error) {
    const isTooLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    return isTooLarge ? { ...exchange, problem: "too-large" } : exchange;
  }
}
