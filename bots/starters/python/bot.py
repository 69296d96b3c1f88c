"""A Connect Four bot for c4arena. Try it with: c4arena tournament ./bot.py greedy
To serve it at a URL: python3 bot.py [PORT]"""

import json
import os
import random
import sys
import traceback
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def choose_move(request):
    """This is the function to change. At a URL it may run for several games at once.

    request["legalMoves"]          [{"column": 0, "row": 0}, ...]: any of them is a valid reply
    request["board"][row][column]  0 empty, 1 Red, 2 Yellow; row 0 is the bottom
    request["you"]                 your colour, 1 or 2
    request["moves"]               the stones so far, in order
    request["rules"]               width, height, connect, goal, ...
    request["time"]["moveMs"]      how long you may think
    """
    return random.choice(request["legalMoves"])


# The rest talks to the referee: a web server, and lines when c4arena runs this file.

MAX_REQUEST_BYTES = 1024 * 1024


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"  # keeps the connection open between moves
    disable_nagle_algorithm = True  # without this, every reply waits 40 ms

    def do_POST(self):
        try:
            length = int(self.headers.get("Content-Length", 0))
            if not 0 <= length <= MAX_REQUEST_BYTES:
                return self.send_error(413)
            request = json.loads(self.rfile.read(length))
            reply = json.dumps(choose_move(request) if request["type"] == "move" else {})
        except Exception:
            traceback.print_exc()
            return self.send_error(500, "The bot failed; its log has the error")
        self.send_text(reply, "application/json")

    def do_GET(self):
        self.send_text("This Connect Four bot is running. Test it with: c4arena check URL\n", "text/plain")

    def send_text(self, text, content_type):
        body = text.encode()
        self.send_response(200)
        self.send_header("Content-Type", content_type)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def handle(self):
        with suppress(ConnectionError):  # a referee that hangs up is no fault of the bot
            super().handle()

    def log_message(self, *_):
        pass  # a line for every move would bury your own output


class Server(ThreadingHTTPServer):
    request_queue_size = 128  # many games may connect at the same moment
    allow_reuse_address = os.name != "nt"  # on Windows it would let two bots share a port


if __name__ == "__main__" and os.environ.get("C4ARENA_STDIO") == "1":
    replies, sys.stdout = sys.stdout, sys.stderr  # so that nothing you print is taken for a reply
    for request in map(json.loads, sys.stdin):
        if request["type"] == "move":
            print(json.dumps(choose_move(request)), file=replies, flush=True)
elif __name__ == "__main__":
    host = os.environ.get("HOST") or "127.0.0.1"
    port = sys.argv[-1] if len(sys.argv) > 1 else os.environ.get("PORT") or "8000"
    try:
        server = Server((host, int(port)), Handler)
    except (OSError, OverflowError, ValueError) as error:
        sys.exit(f"Cannot listen on {host}, port {port}: {error}. Give another port as the argument.")
    print(f"http://{host}:{server.server_port}", flush=True)
    with suppress(KeyboardInterrupt):
        server.serve_forever()
