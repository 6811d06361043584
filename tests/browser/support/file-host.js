import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { gzipSync } from "node:zlib";

const FOLDER = "/some/one's%20games/";
/** Like many real hosts, this one has no content type for WebAssembly. */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".png": "image/png" };

/** The total size of these files in kilobytes, if each is gzipped. */
export function gzippedKilobytes(files) {
  return Math.round(files.reduce((sum, { contents }) => sum + gzipSync(contents).length, 0) / 1000);
}

/** Serves files from a subfolder on loopback, with no rewrites and no special headers. */
export class FileHost {
  /** Each file that has been sent, with its contents. */
  sent = [];
  /** A test can replace this to change a file before it is sent, or to throw so that the file is missing. */
  alterFile = async (name, contents) => contents;

  constructor(root = "dist") {
    this.root = root;
  }

  /** Starts to listen. After a stop, the same port is used again. */
  async start() {
    this.server = createServer((request, response) => this.serveFile(request, response));
    await once(this.server.listen(this.url ? new URL(this.url).port : 0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${this.server.address().port}${FOLDER}`;
  }

  async stop() {
    this.server.close();
    this.server.closeAllConnections();
  }

  async serveFile(request, response) {
    const { pathname } = new URL(request.url, this.url);
    const name = pathname.slice(FOLDER.length) || "index.html";
    try {
      if (!`${pathname}/`.startsWith(FOLDER)) throw new Error("outside the folder");
      const contents = await this.alterFile(name, await readFile(join(this.root, name)));
      this.sent.push({ name, contents });
      response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(contents);
    } catch {
      response.writeHead(404).end();
    }
  }
}
