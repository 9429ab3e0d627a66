// The same requests on each machine's template.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { DebugProtocol as P } from "@vscode/debugprotocol";
import { type Editor, session } from "./editor";

/** `statement` is followed at once by another, and calls `callee`. */
const MACHINES = [
  { name: "vcs", file: "main.asm", statement: "jsr Steer", callee: "Steer", variable: "faceX", radix: 16, bytes: 1 },
  { name: "atari8", file: "main.asm", statement: "jsr Catch", callee: "Catch", variable: "score", radix: 16, bytes: 1 },
  { name: "coleco", file: "main.asm", statement: "call ScatterStars", callee: "ScatterStars", variable: "reload", radix: 16, bytes: 1 },
  { name: "pdp1", file: "main.mac", statement: "loop,\tcli", callee: "", variable: "dotx", radix: 8, bytes: 3 },
];

for (const { name, file, statement, callee, variable, radix, bytes } of MACHINES) {
  const project = (editor: Editor): { source: P.Source; line: number; address: number } => {
    editor.beamrace("new", name, name);
    editor.beamrace("build", name);
    const rows = readFileSync(join(editor.folder, name, "build", `${name}.lst`), "utf8").split("\n");
    const [line, address] = (rows.find((row) => row.includes(statement)) ?? assert.fail(statement)).trim().split(/\s+/);
    return { source: { path: join(editor.folder, name, file) }, line: Number(line), address: parseInt(address, radix) };
  };

  session(`${name}: a breakpoint set before the launch, steps both ways, and a restart`, async (editor) => {
    const { source, line, address } = project(editor);
    await editor.initializeRequest();
    const [early] = (await editor.setBreakpointsRequest({ source, breakpoints: [{ line }] })).body.breakpoints;
    assert.equal(early.verified, false);
    const [changed] = await Promise.all([editor.waitForEvent("breakpoint", 120_000), editor.send("launch", { target: name })]);
    assert.deepEqual(changed.body.breakpoint, { id: early.id, verified: true, line });
    assert.deepEqual((await editor.go("configurationDone")).hitBreakpointIds, [early.id]);
    const [top] = await editor.stack();
    assert.deepEqual([top.source?.path, top.line, Number(top.instructionPointerReference)], [source.path, line, address]);
    const registers = await editor.scope("Registers");
    await editor.go("next");
    assert.equal(await editor.line(), line + 1);
    await editor.go("stepBack");
    assert.deepEqual(await editor.scope("Registers"), registers);
    await editor.go("stepIn");
    if (callee) {
      const [inner, outer] = await editor.stack();
      assert.deepEqual([inner.name, outer.line], [callee, line]);
      await editor.go("stepOut");
    }
    assert.equal(await editor.line(), line + 1);
    assert.equal((await editor.go("reverseContinue")).reason, "breakpoint");
    assert.equal((await editor.go("reverseContinue")).reason, "entry");
    assert.equal((await editor.go("restart")).reason, "breakpoint");
    assert.deepEqual(await editor.scope("Registers"), registers);
    await editor.setBreakpointsRequest({ source, breakpoints: [] });
    await editor.send("continue", { threadId: 1 });
    assert.equal((await editor.go("pause")).reason, "pause");
  });

  session(`${name}: conditional, instruction, function and data breakpoints`, async (editor) => {
    const { source, line, address } = project(editor);
    assert.equal((await editor.open({ target: name, stopOnEntry: true })).reason, "entry");
    const stopsFor = async (command: string, breakpoints: object[], reason: string): Promise<P.StackFrame> => {
      const set = (await editor.ask<P.SetBreakpointsResponse>(command, { source, breakpoints })).breakpoints;
      assert.deepEqual(set.filter((it) => !it.verified), []);
      const stop = await editor.go("continue");
      assert.deepEqual([stop.reason, stop.hitBreakpointIds], [reason, [set.at(-1)?.id]]);
      const [top] = await editor.stack();
      await editor.send(command, { source, breakpoints: [] });
      await editor.go("restart");
      return top;
    };
    const conditional = [{ line, condition: "1 == 2" }, { line: line + 1, condition: "2 == 2" }];
    assert.equal((await stopsFor("setBreakpoints", conditional, "breakpoint")).line, line + 1);
    assert.equal((await stopsFor("setInstructionBreakpoints", [{ instructionReference: `${address}` }], "breakpoint")).line, line);
    assert.equal((await stopsFor("setFunctionBreakpoints", [{ name: callee || "loop" }], "breakpoint")).name, callee || "loop");
    const { dataId } = await editor.ask<P.DataBreakpointInfoResponse>("dataBreakpointInfo", { name: variable });
    await stopsFor("setDataBreakpoints", [{ dataId, accessType: "readWrite" }], "data breakpoint");
  });

  session(`${name}: variables, memory and disassembly, with lines counted from 0`, async (editor) => {
    const { source, line, address } = project(editor);
    await editor.initializeRequest({ adapterID: "beamrace", linesStartAt1: false, columnsStartAt1: false });
    await editor.send("launch", { target: name });
    await editor.setBreakpointsRequest({ source, breakpoints: [{ line: line - 1 }] });
    await editor.go("configurationDone");
    const [top] = await editor.stack();
    assert.deepEqual([top.line, top.column, Number(top.instructionPointerReference)], [line - 1, 0, address]);
    for (const scope of (await editor.scopesRequest({ frameId: top.id })).body.scopes) await editor.scope(scope.name);

    const { memoryReference } = (await editor.evaluateRequest({ expression: variable })).body;
    const word = (value: number): string => Buffer.from([0, 0, value].slice(-bytes)).toString("base64");
    const { variablesReference } = await editor.scope("Variables");
    await editor.setVariableRequest({ variablesReference, name: variable, value: "2+3" });
    assert.equal((await editor.ask<P.ReadMemoryResponse>("readMemory", { memoryReference, count: bytes })).data, word(5));
    await editor.send("writeMemory", { memoryReference, data: word(7) });
    assert.match((await editor.scope("Variables")).values.get(variable) ?? "", /^7 /);
    const beyond = await editor.ask<P.ReadMemoryResponse>("readMemory", { memoryReference: "0x10000", count: 4 });
    assert.deepEqual([beyond.data, beyond.unreadableBytes], ["", 4]);

    const list = async (at: number, instructionOffset: number): Promise<P.DisassembledInstruction[]> => {
      const args = { memoryReference: `${at}`, instructionOffset, instructionCount: 8 };
      const { instructions } = await editor.ask<P.DisassembleResponse>("disassemble", args);
      assert.equal(instructions.length, 8);
      return instructions;
    };
    const around = await list(address, -2);
    assert.deepEqual([Number(around[2].address), around[2].line, around[3].line], [address, line - 1, line]);
    assert.deepEqual((await list(address, 1))[0], around[3]);
    assert.equal((await list(0, -4))[0].presentationHint, "invalid");
    assert.equal((await list(0xffff, 0))[7].presentationHint, "invalid");
  });
}
