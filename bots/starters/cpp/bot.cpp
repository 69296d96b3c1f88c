// A Connect Four bot for c4arena. Try it with: c4arena tournament ./bot.cpp greedy
// To serve it at a URL: g++ -std=c++17 -O2 -pthread -o bot bot.cpp && ./bot [PORT]

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

// An object, an array, or any other value's text (a string keeps its backslashes).
struct Json {
    std::string name, text;
    std::vector<Json> items;

    const Json& operator[](const std::string& wanted) const {
        for (const Json& field : items)
            if (field.name == wanted) return field;
        throw std::runtime_error("The request has no " + wanted);
    }
    int number() const { return std::stoi(text); }
};

// A cell, counted from 0, with row 0 at the bottom. The slice is 0 on a flat board.
struct Move {
    int column, row, slice;
};

struct Request {
    int you;                              // your colour: 1 is Red, 2 is Yellow
    std::vector<std::vector<int>> board;  // board[row][column]: 0 for an empty cell, else the stone's colour
    std::vector<Move> moves, legalMoves;  // any of legalMoves is a valid reply
    const Json& json;                     // the whole request, as in json["rules"]["connect"].number()
};

// This is the function to change. At a URL it may run for several games at once. Print to std::cerr.
Move chooseMove(const Request& request) {
    thread_local std::mt19937 random{std::random_device{}()};
    return request.legalMoves[random() % request.legalMoves.size()];
}

// The rest talks to the referee: a JSON reader, a web server, and lines when c4arena runs this file.

Json readJson(const char*& at, int depth = 0) {
    const char* gaps = " \t\r\n,:";  // commas and colons say nothing that the brackets do not
    Json value;
    const char* start = at += std::strspn(at, gaps);
    if (!*at || depth > 100) throw std::runtime_error("The request is not JSON");
    at++;
    if (*start == '{' || *start == '[') {
        while (at += std::strspn(at, gaps), *at != '}' && *at != ']') {
            std::string name = *start == '{' ? readJson(at, depth + 1).text : "";
            value.items.emplace_back(readJson(at, depth + 1)).name = name;
        }
        at++;
    } else if (*start == '"') {
        while (*at && *at != '"') at += *at == '\\' && at[1] ? 2 : 1;
        value.text.assign(start + 1, at);
        if (*at) at++;
    } else {
        value.text.assign(start, at += std::strcspn(at, " \t\r\n,]}"));
    }
    return value;
}

// The reply to a request, or "" if it needs none.
std::string replyTo(const char* text) {
    const Json json = readJson(text);
    if (json["type"].text != "move") return "";
    Request request{json["you"].number(), {}, {}, {}, json};
    for (const Json& row : json["board"].items) {
        request.board.emplace_back();
        for (const Json& cell : row.items) request.board.back().push_back(cell.number());
    }
    const bool flat = json["rules"]["depth"].number() == 1;
    auto moveOf = [&](const Json& cell) {
        return Move{cell["column"].number(), cell["row"].number(), flat ? 0 : cell["slice"].number()};
    };
    for (const Json& cell : json["moves"].items) request.moves.push_back(moveOf(cell));
    for (const Json& cell : json["legalMoves"].items) request.legalMoves.push_back(moveOf(cell));
    const Move move = chooseMove(request);
    return "{\"column\":" + std::to_string(move.column) + ",\"row\":" + std::to_string(move.row) +
           ",\"slice\":" + std::to_string(move.slice) + "}";
}

std::string setting(const char* name, const char* fallback) {
    const char* value = std::getenv(name);
    return value && *value ? value : fallback;
}

#ifdef _WIN32
int serve(std::string, std::string) {
    std::cerr << "On Windows, serve this bot with: c4arena bot ./bot.cpp\n";
    return 1;
}
#else
#include <netdb.h>
#include <netinet/in.h>
#include <strings.h>
#include <sys/socket.h>
#include <unistd.h>
#include <csignal>
#include <thread>

void answerAll(int connection) {
    FILE* in = fdopen(connection, "r");
    for (char line[8192]; std::fgets(line, sizeof line, in);) {
        const bool post = std::strncmp(line, "POST ", 5) == 0;
        size_t length = 0;
        while (std::fgets(line, sizeof line, in) && *line != '\r')
            if (strncasecmp(line, "content-length:", 15) == 0) length = std::strtoul(line + 15, nullptr, 10);
        if (length > 1024 * 1024) break;
        std::string body(length, ' '), status = "200 OK";
        if (std::fread(body.data(), 1, length, in) < length) break;
        try {
            body = post ? replyTo(body.c_str()) : "This Connect Four bot is running. Test it with: c4arena check URL\n";
        } catch (const std::exception& error) {
            std::cerr << error.what() << "\n";
            status = "500 The bot failed; its log has the error";
            body = "";
        }
        body = "HTTP/1.1 " + status + "\r\nContent-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
        if (write(connection, body.data(), body.size()) < 0) break;  // a second write would wait 40 ms
    }
    std::fclose(in);
}

int serve(std::string host, std::string port) {
    std::signal(SIGPIPE, SIG_IGN);  // a referee that hangs up is no fault of the bot
    addrinfo wanted{}, *address;
    wanted.ai_family = AF_INET;
    int listener = socket(AF_INET, SOCK_STREAM, 0), yes = 1;
    setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
    if (getaddrinfo(host.c_str(), port.c_str(), &wanted, &address) ||
        ::bind(listener, address->ai_addr, address->ai_addrlen) || listen(listener, 128)) {
        std::cerr << "Cannot listen on " << host << ", port " << port << ". Give another port as the argument.\n";
        return 1;
    }
    getsockname(listener, address->ai_addr, &address->ai_addrlen);
    std::cout << "http://" << host << ":" << ntohs(((sockaddr_in*)address->ai_addr)->sin_port) << std::endl;
    for (;;)
        if (int connection = accept(listener, nullptr, nullptr); connection >= 0)
            std::thread(answerAll, connection).detach();
}
#endif

int main(int count, char** arguments) {
    if (setting("C4ARENA_STDIO", "") != "1")
        return serve(setting("HOST", "127.0.0.1"), count > 1 ? arguments[count - 1] : setting("PORT", "8000"));
    std::ios::sync_with_stdio(false);
    for (std::string line; std::getline(std::cin, line);)
        if (std::string reply = replyTo(line.c_str()); !reply.empty()) std::cout << reply << std::endl;
}
