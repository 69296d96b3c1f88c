import { z } from "zod";
import {
  botChangeSchema,
  botPageSchema,
  botSchema,
  forfeitPageSchema,
  pageQuerySchema,
  submissionSchema,
  submittedSchema,
  tokenSchema,
} from "../../../protocol/api.js";
import type { Arena } from "../../arena/arena.js";
import type { Limits } from "../limits.js";
import { answers, json, jsonBody, newRouter, OPTIONAL_TOKEN, plainJson, TOKEN } from "./route.js";

const tags = ["Bots"];
const params = z.object({ name: z.string() });
const theBot = answers({ 200: json(botSchema, "The bot.") });

export const botRoutes = ({ bots, views }: Arena, limits: Limits) =>
  newRouter()
    .openapi(
      {
        method: "post",
        path: "/bots",
        operationId: "submitBot",
        tags,
        summary: "Submit a bot",
        description:
          "Sends it a practice request. 409: the name or URL is in use. 422: the bot failed, with the evidence.",
        security: OPTIONAL_TOKEN,
        middleware: [...limits.submit, plainJson],
        request: { body: jsonBody(submissionSchema) },
        responses: answers({ 201: json(submittedSchema, "The bot, and its owner's token.") }),
      },
      async (context) =>
        context.json(await bots.submit(context.var.caller, context.req.valid("json"), context.req.raw.signal), 201),
    )
    .openapi(
      {
        method: "get",
        path: "/bots",
        operationId: "listBots",
        tags,
        summary: "List the bots, oldest first",
        security: OPTIONAL_TOKEN,
        request: { query: pageQuerySchema },
        responses: answers({ 200: json(botPageSchema, "A page of bots.") }),
      },
      (context) => context.json(views.list(context.var.caller, context.req.valid("query")), 200),
    )
    .openapi(
      {
        method: "get",
        path: "/bots/{name}",
        operationId: "getBot",
        tags,
        summary: "Show a bot",
        security: OPTIONAL_TOKEN,
        request: { params },
        responses: theBot,
      },
      async (context) => context.json(await views.get(context.var.caller, context.req.valid("param").name), 200),
    )
    .openapi(
      {
        method: "patch",
        path: "/bots/{name}",
        operationId: "changeBot",
        tags,
        summary: "Change or pause a bot, or start a new version",
        description: "A new URL, secret or rules set must pass a practice request first.",
        security: TOKEN,
        middleware: [...limits.change, plainJson],
        request: { params, body: jsonBody(botChangeSchema) },
        responses: theBot,
      },
      async (context) =>
        context.json(
          await bots.change(context.var.caller, context.req.valid("param").name, context.req.valid("json")),
          200,
        ),
    )
    .openapi(
      {
        method: "delete",
        path: "/bots/{name}",
        operationId: "retireBot",
        tags,
        summary: "Retire a bot",
        description: "Its games are kept, and those in play finish and count.",
        security: TOKEN,
        middleware: limits.change,
        request: { params },
        responses: theBot,
      },
      async (context) => context.json(await bots.retire(context.var.caller, context.req.valid("param").name), 200),
    )
    .openapi(
      {
        method: "post",
        path: "/bots/{name}/token",
        operationId: "rotateToken",
        tags,
        summary: "Replace a bot's token",
        security: TOKEN,
        middleware: limits.change,
        request: { params },
        responses: answers({ 200: json(tokenSchema, "The new token. The old one no longer works.") }),
      },
      async (context) => context.json(await bots.rotateToken(context.var.caller, context.req.valid("param").name), 200),
    )
    .openapi(
      {
        method: "get",
        path: "/bots/{name}/forfeits",
        operationId: "listForfeits",
        tags,
        summary: "Read the evidence of a bot's forfeits, newest first",
        security: TOKEN,
        request: { params, query: pageQuerySchema },
        responses: answers({ 200: json(forfeitPageSchema, "A page of forfeits.") }),
      },
      async (context) =>
        context.json(
          await views.forfeits(context.var.caller, context.req.valid("param").name, context.req.valid("query")),
          200,
        ),
    );
