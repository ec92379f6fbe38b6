// Connects VS Code to `pybasic lsp` and `pybasic dap`, which know all there is to know of BASIC.
const { execFile } = require("node:child_process");
const { dirname } = require("node:path");
const { promisify } = require("node:util");
const vscode = require("vscode");
const { LanguageClient } = require("vscode-languageclient/node");

const LANGUAGE = "gwbasic";
const setting = (name) => vscode.workspace.getConfiguration("pybasic").get(name);
let client;

/** Whether the command works. If not, the user is led to its setting. */
async function isInstalled() {
  const command = setting("command");
  try {
    await promisify(execFile)(command, ["dap", "--help"], { timeout: 30000 });
    return true;
  } catch {
    const message = `Cannot run "${command}". Install or upgrade pybasic, or give its full path.`;
    vscode.window.showErrorMessage(message, "Open the setting").then((chosen) => {
      if (chosen) vscode.commands.executeCommand("workbench.action.openSettings", "pybasic.command");
    });
    return false;
  }
}

async function stopServer() {
  const old = client;
  client = undefined;
  await old?.dispose().catch(() => {}); // it may never have started
}

async function startServer() {
  await stopServer();
  if (!(await isInstalled())) return;
  const server = { command: setting("command"), args: ["lsp", ...setting("options")] };
  const documentSelector = ["file", "untitled"].map((scheme) => ({ scheme, language: LANGUAGE }));
  client = new LanguageClient("pybasic", "pybasic", server, { documentSelector });
  await client.start().catch(() => {}); // the client has told the user
}

const launches = {
  /** With no launch.json, F5 gives an empty configuration. */
  resolveDebugConfiguration(folder, given) {
    if (given.type) return given;
    const document = vscode.window.activeTextEditor?.document;
    if (document?.languageId !== LANGUAGE || document.isUntitled) {
      vscode.window.showErrorMessage("Open a GW-BASIC program, and save it, to run it.");
      return undefined;
    }
    return { ...given, type: "pybasic", request: "launch", name: "pybasic", program: "${file}" };
  },

  async resolveDebugConfigurationWithSubstitutedVariables(folder, given) {
    if (!client && !(await isInstalled())) return undefined;
    const cwd = folder?.uri.fsPath ?? dirname(given.program ?? ".");
    return { cwd, stay: true, ...given, args: [...setting("options"), ...(given.args ?? [])] };
  },
};

const adapters = {
  createDebugAdapterDescriptor: () => new vscode.DebugAdapterExecutable(setting("command"), ["dap"]),
};

/** At a stop, a hover shows a variable with its suffix, or an element with simple subscripts. */
const expressions = {
  provideEvaluatableExpression(document, position) {
    const variable = /[A-Za-z][A-Za-z0-9.]*[$%!#]?(\([^()]*\))?/;
    const range = document.getWordRangeAtPosition(position, /[A-Za-z][A-Za-z0-9.]*[$%!#]?/);
    if (!range) return undefined;
    const [text] = document.lineAt(position).text.slice(range.start.character).match(variable);
    return new vscode.EvaluatableExpression(range.with({ end: range.start.translate(0, text.length) }));
  },
};

exports.activate = (context) => {
  let starting = startServer();
  context.subscriptions.push(
    vscode.debug.registerDebugConfigurationProvider("pybasic", launches),
    vscode.debug.registerDebugAdapterDescriptorFactory("pybasic", adapters),
    vscode.languages.registerEvaluatableExpressionProvider(LANGUAGE, expressions),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("pybasic")) starting = starting.then(startServer);
    }),
  );
};

exports.deactivate = stopServer;
