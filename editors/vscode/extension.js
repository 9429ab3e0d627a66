// A manifest's `program` is a path inside the extension, so finding beamrace on PATH takes code.
const vscode = require("vscode");

/** @param {import("vscode").ExtensionContext} context */
exports.activate = (context) => {
  const factory = vscode.debug.registerDebugAdapterDescriptorFactory("beamrace", {
    createDebugAdapterDescriptor: (session) =>
      new vscode.DebugAdapterExecutable("beamrace", ["dap"], { cwd: session.workspaceFolder?.uri.fsPath }),
  });
  context.subscriptions.push(factory);
};
