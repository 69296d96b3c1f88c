import { stayConnected } from "../../src/cli/connect/dial.js";

/** Connects a bot in this process that answers at once. The signal cuts its socket. */
export function dialIn(server, { bot: { name }, token }, signal) {
  function onOpen(socket) {
    signal.addEventListener("abort", () => socket.terminate());
    socket.on("message", (data) => {
      const { id, request } = JSON.parse(data);
      const moves = request?.legalMoves;
      if (id) socket.send(JSON.stringify({ id, reply: moves[Math.floor(Math.random() * moves.length)] }));
    });
  }
  void stayConnected({ server, name, token, signal, onOpen, onDrop: () => {} });
}
