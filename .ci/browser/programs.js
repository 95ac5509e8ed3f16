// Runs the examples, for their pages.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const scratch = mkdtempSync(join(tmpdir(), "pages-"));
process.on("exit", () => rmSync(scratch, { recursive: true }));

const written = new Map();

function program(name) {
  return join(process.env.EXAMPLES, name);
}

export function inputFile(name, text) {
  const path = join(scratch, name);
  writeFileSync(path, text);
  return path;
}

// The `url` of an example's page, and the number that its answer starts with.
export function writePage(name, ...args) {
  const key = JSON.stringify([name, ...args]);
  if (!written.has(key)) {
    const path = join(scratch, `${written.size}.html`);
    const answer = execFileSync(program(name), [...args, "--html", path], { encoding: "utf8" });
    written.set(key, { url: pathToFileURL(path).href, best: parseInt(answer, 10) });
  }
  return written.get(key);
}

// Serves an example's page until the test ends. `interrupt` presses Ctrl-C, and gives the exit code.
export async function servePage(test, name, ...args) {
  const child = spawn(program(name), [...args, "--serve", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  test.after(() => child.kill());
  const interrupt = async () => {
    child.kill("SIGINT");
    return (await exit)[0];
  };
  for await (const line of createInterface({ input: child.stdout })) {
    const url = line.match(/http:\/\/127\.0\.0\.1:\d+\//)?.[0];
    if (url) return { url, interrupt };
  }
  throw new Error(`${name} printed no address`);
}
