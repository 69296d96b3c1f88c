// A Connect Four bot for c4arena. Try it with: c4arena tournament ./Bot.java greedy
// To serve it at a URL: java Bot.java [PORT]

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

public class Bot {
    /** A cell, counted from 0, with row 0 at the bottom. The slice is 0 on a flat board. */
    record Move(int column, int row, int slice) {}

    /**
     * @param you your colour: 1 is Red, 2 is Yellow
     * @param board board[row][column]: 0 for an empty cell, else the stone's colour
     * @param legalMoves any of these is a valid reply
     * @param json the whole request, as in json.get("rules").get("connect").asInt()
     */
    record Request(int you, int[][] board, List<Move> moves, List<Move> legalMoves, Json json) {}

    /** This is the function to change. At a URL it may run for several games at once. */
    static Move chooseMove(Request request) {
        List<Move> legalMoves = request.legalMoves();
        return legalMoves.get(ThreadLocalRandom.current().nextInt(legalMoves.size()));
    }

    // The rest talks to the referee: lines when c4arena runs this file, a web server, and a JSON reader.

    static final int MAX_REQUEST_BYTES = 1024 * 1024;

    public static void main(String[] arguments) {
        if (setting("C4ARENA_STDIO", "").equals("1")) answerLines();
        else serve(arguments);
    }

    static void answerLines() {
        PrintStream replies = System.out;
        System.setOut(System.err); // so that nothing you print is taken for a reply
        new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().map(Json::parse).forEach(json -> {
            if (json.get("type").text().equals("move")) replies.println(replyTo(json));
        });
    }

    static void serve(String[] arguments) {
        String host = setting("HOST", "127.0.0.1");
        String port = arguments.length > 0 ? arguments[arguments.length - 1] : setting("PORT", "8000");
        System.setProperty("sun.net.httpserver.nodelay", "true"); // without this, every reply waits 40 ms
        System.setProperty("sun.net.httpserver.idleInterval", "600");
        try {
            HttpServer server = HttpServer.create(new InetSocketAddress(host, Integer.parseInt(port)), 128);
            server.createContext("/", Bot::answer);
            server.setExecutor(Executors.newCachedThreadPool());
            server.start();
            System.out.println("http://" + host + ":" + server.getAddress().getPort());
        } catch (IOException | IllegalArgumentException error) {
            System.err.printf(
                "Cannot listen on %s, port %s: %s. Give another port as the argument.%n", host, port, error.getMessage());
            System.exit(1);
        }
    }

    static String setting(String name, String fallback) {
        String value = System.getenv(name);
        return value == null || value.isEmpty() ? fallback : value;
    }

    static void answer(HttpExchange exchange) throws IOException {
        if (!exchange.getRequestMethod().equals("POST")) {
            send(exchange, 200, "text/plain", "This Connect Four bot is running. Test it with: c4arena check URL\n");
            return;
        }
        String body = new String(exchange.getRequestBody().readNBytes(MAX_REQUEST_BYTES), UTF_8);
        try {
            send(exchange, 200, "application/json", replyTo(Json.parse(body)));
        } catch (RuntimeException | StackOverflowError error) {
            error.printStackTrace();
            send(exchange, 500, "text/plain", "The bot failed; its log has the error\n");
        }
    }

    static String replyTo(Json json) {
        if (!json.get("type").text().equals("move")) return "{}";
        int[][] board = json.get("board").items().stream()
            .map(row -> row.items().stream().mapToInt(Json::asInt).toArray())
            .toArray(int[][]::new);
        Move move = chooseMove(
            new Request(json.get("you").asInt(), board, movesOf(json.get("moves")), movesOf(json.get("legalMoves")), json));
        return "{\"column\":" + move.column() + ",\"row\":" + move.row() + ",\"slice\":" + move.slice() + "}";
    }

    static List<Move> movesOf(Json cells) {
        List<Move> moves = new ArrayList<>();
        for (Json cell : cells.items()) {
            int slice = cell.get("slice") == null ? 0 : cell.get("slice").asInt();
            moves.add(new Move(cell.get("column").asInt(), cell.get("row").asInt(), slice));
        }
        return moves;
    }

    static void send(HttpExchange exchange, int status, String contentType, String text) throws IOException {
        byte[] body = text.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", contentType);
        exchange.sendResponseHeaders(status, body.length);
        try (exchange) {
            exchange.getResponseBody().write(body);
        }
    }

    /** An object's fields, an array's items, or any other value's text (a string keeps its backslashes). */
    record Json(Map<String, Json> fields, List<Json> items, String text) {
        /** A string, a bracket or a bare word. Commas and colons say nothing that the brackets do not. */
        static final Pattern TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[\\[\\]{}]|[\\w.+-]+");

        Json get(String name) {
            return fields.get(name);
        }

        int asInt() {
            return (int) Double.parseDouble(text);
        }

        static Json parse(String text) {
            Iterator<String> tokens = TOKEN.matcher(text).results().map(MatchResult::group).iterator();
            return read(tokens.next(), tokens);
        }

        static Json read(String token, Iterator<String> rest) {
            if (token.equals("{")) {
                Map<String, Json> fields = new HashMap<>();
                while (!(token = rest.next()).equals("}")) fields.put(read(token, rest).text(), read(rest.next(), rest));
                return new Json(fields, null, null);
            }
            if (token.equals("[")) {
                List<Json> items = new ArrayList<>();
                while (!(token = rest.next()).equals("]")) items.add(read(token, rest));
                return new Json(null, items, null);
            }
            return new Json(null, null, token.startsWith("\"") ? token.substring(1, token.length() - 1) : token);
        }
    }
}
