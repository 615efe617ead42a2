// Follows a fight as a spectator, with nothing but the spec and Node's own WebSocket.
//
//   node examples/follow.mjs ws://localhost:8765 K7QM2XPD
//
// Node 20 needs --experimental-websocket.

const [server, room] = process.argv.slice(2);
if (!room) {
  console.error("Usage: node follow.mjs SERVER ROOM");
  process.exit(2);
}

const key = crypto.randomUUID();
let view = {};
let token, cursor, shownTurn;
let failures = 0;

// Names and chat are other people's words, and must not reach the terminal as control codes.
const print = (text) => console.log(text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " "));

function show(events) {
  for (const event of events) if (!event.undone) print(event.text);
  const { encounter } = view;
  if (!encounter || encounter.turn === shownTurn) return;
  shownTurn = encounter.turn;
  for (const id of encounter.order) {
    const { name, health } = view[`creature/${id}`];
    print(`  ${encounter.acting.includes(id) ? ">" : " "} ${name} (${health})`);
  }
}

function receive(frame) {
  if (frame.type === "welcome") {
    ({ view, token, cursor } = frame);
    failures = 0;
    show(frame.events);
  } else if (frame.type === "update") {
    for (const [name, entity] of Object.entries(frame.patch)) {
      if (entity === null) delete view[name];
      else view[name] = entity;
    }
    cursor = frame.cursor;
    show(frame.events);
  } else if (frame.type === "error") {
    print(`Refused: ${frame.message}`);
  }
}

function connect() {
  const socket = new WebSocket(`${server}/ws`, "turnkeeper.v1.json");
  const opening = token
    ? { type: "resume", room, token, since: cursor }
    : { type: "join", room, name: "Follower", role: "spectator", key };
  socket.onopen = () => socket.send(JSON.stringify(opening));
  socket.onmessage = ({ data }) => receive(JSON.parse(data));
  // Some versions of Node report a connection that never opened only as an error.
  socket.onclose = socket.onerror = ({ code, reason }) => {
    socket.onclose = socket.onerror = null;
    const final = code >= 4000 && code <= 4999;
    if (final || (!token && failures >= 3)) {
      print(reason || `Cannot reach ${server}.`);
      process.exitCode = token ? 0 : 1;
    } else {
      setTimeout(connect, Math.min(100 * 2 ** failures++, 3000) * (0.5 + Math.random() / 2));
    }
  };
}

connect();
