import { createRequire } from "node:module";
import type * as undici from "undici";

// undici's index also loads its fetch, WebSocket, caches and mocks, which take three times as long as these two parts.
const require = createRequire(import.meta.url);

export const Client: typeof undici.Client = require("undici/lib/dispatcher/client.js");
export const buildConnector: typeof undici.buildConnector = require("undici/lib/core/connect.js");

export type Client = undici.Client;
export type Connector = undici.buildConnector.connector;
export type DispatchHandler = undici.Dispatcher.DispatchHandler;
