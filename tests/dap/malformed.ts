// Each bad request gets an error reply, and the adapter carries on.
import assert from "node:assert/strict";
import { framed, session } from "./editor";

session("bytes that are no request", async (editor) => {
  const bodies = ["{", "", "[]", "null", "{}", '{"seq":"x","type":"request","command":"threads"}', '{"seq":1e99}', "[".repeat(9999)];
  const headers = ["Content-Type: json", "Content-Length: -1", "Content-Length: x", `Content-Length: ${"9".repeat(30)}`];
  const tooShort = 'Content-Length: 3\r\n\r\n{"seq":1}';
  for (const text of [...bodies.map(framed), ...headers.map((it) => `${it}\r\n\r\n{}`), tooShort]) {
    assert.equal((await editor.raw(text)).success, false, text);
    await editor.threadsRequest();
  }
});

session("requests before the launch", async (editor) => {
  await editor.initializeRequest();
  const commands = "continue next stepBack pause stackTrace scopes variables evaluate readMemory disassemble restart exceptionInfo";
  for (const command of commands.split(" ")) await assert.rejects(editor.send(command, { threadId: 1 }), command);
});

session("wrong types, unknown names and huge numbers", async (editor) => {
  await editor.open({ target: "bricks", stopOnEntry: true });
  const before = await editor.stack();
  const bad: [string, unknown][] = [
    ["dance", {}],
    ["stackTrace", "text"],
    ["launch", { target: 7 }],
    ["launch", { target: "bricks", args: ["--nonsense"] }],
    ["setBreakpoints", { source: { name: "main.asm" }, breakpoints: [{ line: -1 }] }],
    ["source", { sourceReference: 2 ** 40 }],
    ["variables", { variablesReference: 2 ** 53 }],
    ["readMemory", { memoryReference: "0", count: 1e30 }],
    ["writeMemory", { memoryReference: "0x80", data: "?" }],
    ["disassemble", { memoryReference: "0", instructionCount: 2 ** 40 }],
    ...["1/0", "(".repeat(99_999), ":goto -1", ":pixel 9999 9999", ":dance"].map(
      (expression): [string, unknown] => ["evaluate", { expression }],
    ),
  ];
  for (const [command, args] of bad) await assert.rejects(editor.send(command, args), JSON.stringify(args).slice(0, 80));
  assert.deepEqual(await editor.stack(), before);
});

// Helix counts its requests from 0, and crashes on a reply to one that it has not made.
session("a request numbered 0 is answered as number 0", async (editor) => {
  const reply = await editor.raw(framed('{"seq":0,"type":"request","command":"threads"}'));
  assert.equal(reply.request_seq, 0);
  // Newer schemas have both numbers start at 1.
  editor.faults.splice(0, Infinity, ...editor.faults.filter((fault) => !fault.includes("request_seq must be >= 1")));
});
