// The browser's code as TypeScript sees it, kept from one linted file to the next.

import { fileURLToPath } from "node:url";

import ts from "typescript";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const { config } = ts.readConfigFile(`${ROOT}tsconfig.json`, ts.sys.readFile);
const { options, fileNames } = ts.parseJsonConfigFileContent(config, ts.sys, ROOT);
// A name has to be declared to be looked up, however new it is.
options.lib = ["lib.esnext.full.d.ts"];

let program;

/** The program with `text` in the file at `path`, which an editor may not have saved. */
export function programWith(path, text) {
  program ??= ts.createProgram(fileNames, options);
  if (program.getSourceFile(path)?.text !== text) {
    const [old, host] = [program, ts.createCompilerHost(options)];
    const read = host.getSourceFile;
    host.getSourceFile = (name, version) =>
      name === path.replaceAll("\\", "/")
        ? ts.createSourceFile(name, text, version)
        : (old.getSourceFile(name) ?? read(name, version));
    program = ts.createProgram([...fileNames, path], options, host, old);
  }
  return { program, file: program.getSourceFile(path) };
}
