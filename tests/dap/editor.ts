// Microsoft's client, with everything that the adapter sends checked against the protocol's schema.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import type { DebugProtocol as P } from "@vscode/debugprotocol";
import Ajv from "ajv-draft-04";

const PATIENCE = 120_000;
const binary = resolve(process.env.BEAMRACE ?? assert.fail("set BEAMRACE to the binary's path"));
const schemaPath = process.env.DAP_SCHEMA ?? assert.fail("set DAP_SCHEMA to the path of debugProtocol.json");
const ajv = new Ajv({ strict: false, validateFormats: false, validateSchema: false });
ajv.addSchema(JSON.parse(readFileSync(schemaPath, "utf8")) as object, "dap");

export const threadId = 1;
export const framed = (text: string): string => `Content-Length: ${Buffer.byteLength(text)}\r\n\r\n${text}`;

function definitionOf(message: P.Response | P.Event): string {
  const name = "event" in message ? `${message.event}Event` : `${message.success ? message.command : "error"}Response`;
  return name[0].toUpperCase() + name.slice(1);
}

export class Editor extends DebugClient {
  readonly folder = mkdtempSync(join(tmpdir(), "beamrace-dap-"));
  readonly faults: string[] = [];
  readonly child = spawn(binary, ["dap"], { cwd: this.folder, stdio: ["pipe", "pipe", "inherit"] });
  readonly closed = once(this.child, "close");
  private readonly heard = new EventEmitter();
  private unread = Buffer.alloc(0);
  private count = 0;

  constructor() {
    super(binary, "dap", "beamrace");
    this.child.stdout.on("data", (bytes: Buffer) => this.check(bytes));
    this.connect(this.child.stdout, this.child.stdin);
  }

  private check(bytes: Buffer): void {
    this.unread = Buffer.concat([this.unread, bytes]);
    for (;;) {
      const header = /^Content-Length: (\d+)\r\n\r\n/.exec(this.unread.toString("latin1", 0, 40));
      const end = header ? header[0].length + Number(header[1]) : Infinity;
      if (!header || this.unread.length < end) return;
      const message = JSON.parse(this.unread.toString("utf8", header[0].length, end)) as P.Response | P.Event;
      this.unread = this.unread.subarray(end);
      const name = definitionOf(message);
      if (!ajv.validate(`dap#/definitions/${name}`, message)) this.faults.push(`${name}: ${ajv.errorsText()}`);
      if (message.seq !== ++this.count) this.faults.push(`message ${this.count} has the number ${message.seq}`);
      this.heard.emit(message.type, message);
    }
  }

  beamrace(...words: string[]): void {
    execFileSync(binary, words, { cwd: this.folder, stdio: "pipe" });
  }

  /** Sends bytes that the client would not, and gives the response. */
  async raw(text: string): Promise<P.Response> {
    const reply = once(this.heard, "response");
    this.child.stdin.write(text);
    return (await reply)[0] as P.Response;
  }

  async ask<R extends P.Response>(command: string, args: object = {}): Promise<NonNullable<R["body"]>> {
    return (await this.send(command, args)).body as NonNullable<R["body"]>;
  }

  /** Sends a request that sets the machine going, and waits until it stops. */
  async go(command: string, args: object = {}): Promise<P.StoppedEvent["body"]> {
    const [[event]] = await Promise.all([once(this, "stopped"), this.send(command, { threadId, ...args })]);
    return (event as P.StoppedEvent).body;
  }

  async open(args: object): Promise<P.StoppedEvent["body"]> {
    await this.initializeRequest();
    await this.send("launch", args);
    return this.go("configurationDone");
  }

  async stack(): Promise<P.StackFrame[]> {
    return (await this.stackTraceRequest({ threadId })).body.stackFrames;
  }

  async line(): Promise<number> {
    return (await this.stack())[0].line;
  }

  async scope(name: string): Promise<{ variablesReference: number; values: Map<string, string> }> {
    const { scopes } = (await this.scopesRequest({ frameId: (await this.stack())[0].id })).body;
    const { variablesReference } = scopes.find((it) => it.name === name) ?? assert.fail(`no scope ${name}`);
    const { variables } = (await this.variablesRequest({ variablesReference })).body;
    return { variablesReference, values: new Map(variables.map((it) => [it.name, it.value])) };
  }
}

/** A test with an adapter and a folder of its own. */
export function session(name: string, body: (editor: Editor) => Promise<void>): void {
  void test(name, { timeout: PATIENCE }, async (context) => {
    const editor = new Editor();
    context.after(() => {
      editor.child.kill();
      rmSync(editor.folder, { recursive: true, force: true });
    });
    await Promise.race([body(editor), editor.closed.then(() => assert.fail("the adapter ended"))]);
    await editor.disconnectRequest();
    assert.deepEqual(await editor.closed, [0, null]);
    assert.deepEqual(editor.faults, []);
  });
}
