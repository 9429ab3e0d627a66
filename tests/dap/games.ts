// A bundled game with a known bug, and a project that does not build.
import assert from "node:assert/strict";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { DebugProtocol as P } from "@vscode/debugprotocol";
import { type Editor, session, threadId } from "./editor";

const bricks = (file: string): string => readFileSync(join(__dirname, "../../../games/bricks", file), "utf8");
const frames = async (editor: Editor): Promise<number> => Number((await editor.scope("Time")).values.get("frames ended"));
const slip = { target: "bricks", args: ["-D", "SLOW_FINDER=1"], input: "slip.replay" };

session("a broken rule stops it at its line, and a replay's pause lands on the same frame", async (editor) => {
  const replay = join(editor.folder, slip.input);
  writeFileSync(replay, bricks(slip.input));
  assert.equal((await editor.open(slip)).reason, "exception");
  assert.equal((await editor.exceptionInfoRequest({ threadId })).body.exceptionId, "timer-overrun");
  const [{ source, line }] = await editor.stack();
  const { content } = (await editor.sourceRequest({ sourceReference: source?.sourceReference ?? 0 })).body;
  assert.equal(content, bricks("frame.asm"));
  assert.match(content.split("\n")[line - 1], /TIMINT/);

  const bad = await frames(editor);
  writeFileSync(replay, bricks(slip.input).replace(/^frames .*$/m, `$&\npause ${bad + 1}`));
  assert.equal((await editor.go("restart")).reason, "exception");
  assert.deepEqual([await frames(editor), await editor.line()], [bad, line]);
  await editor.setExceptionBreakpointsRequest({ filters: [] });
  assert.equal((await editor.go("continue")).reason, "pause");
  assert.equal(await frames(editor), bad + 1);
  await editor.setBreakpointsRequest({ source: source ?? {}, breakpoints: [{ line }] });
  assert.equal((await editor.go("continue")).reason, "breakpoint");
  assert.equal(await editor.line(), line);
});

session("the console's commands", async (editor) => {
  await editor.open({ target: "bricks", stopOnEntry: true });
  for (const [expression, ended] of [[":goto 3", 3], [":frame", 4], [":frame back", 3], [":rebuild", 3]] as const) {
    await editor.go("evaluate", { expression, context: "repl" });
    assert.equal(await frames(editor), ended, expression);
  }
  for (const expression of [":help", ":mark", ":findings", ":save a.replay", ":screenshot a.png"]) {
    await editor.evaluateRequest({ expression, context: "repl" });
  }
  assert.ok(["a.replay", "a.png"].every((file) => existsSync(join(editor.folder, file))));
  await assert.rejects(editor.evaluateRequest({ expression: ":frame", context: "hover" }));
  const { sources } = await editor.ask<P.LoadedSourcesResponse>("loadedSources");
  assert.ok(sources.some((it) => it.name === "main.asm"));
});

session("a build that fails says where, and another launch may follow", async (editor) => {
  editor.beamrace("new", "vcs", "game");
  appendFileSync(join(editor.folder, "game/main.asm"), "        lda Nowhere\n");
  await assert.rejects(editor.open({ target: "game" }), /main\.asm/);
  await editor.send("launch", { target: "bricks", stopOnEntry: true });
  assert.equal((await editor.go("configurationDone")).reason, "entry");
});

session("a restart may repeat a launch whose cwd is relative", async (editor) => {
  editor.beamrace("new", "vcs", "game");
  const launch = { cwd: "game", stopOnEntry: true };
  await editor.open(launch);
  assert.equal((await editor.go("restart", { arguments: launch })).reason, "entry");
});

// Emacs's dape answers `terminated` with `terminate`, so a second event would go round for ever.
session("it says only once that the program has ended", async (editor) => {
  await editor.open({ target: "bricks", stopOnEntry: true });
  let count = 0;
  editor.on("terminated", () => count++);
  for (const command of ["terminate", "terminate", "threads"]) await editor.send(command);
  assert.equal(count, 1);
});
