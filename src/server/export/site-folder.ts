import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { UsageError } from "../../support/errors.js";
import { replaceFile } from "../../support/replace-file.js";

/** Lists the files that an export wrote. They are the only ones that the next export replaces or removes. */
const MANIFEST = ".c4arena-site.json";
const DRAFT = ".c4arena-draft-";
const SITE_FILE = /^(?:(?:assets|data)\/)?\w[\w.-]*$/;

function listedFiles(folder: string): string[] | undefined {
  try {
    const files: string[] = JSON.parse(readFileSync(join(folder, MANIFEST), "utf8")).files;
    return files.filter((file) => SITE_FILE.test(file));
  } catch {
    return undefined;
  }
}

/** Refuses a folder that holds anything but an earlier export. Hidden files, such as `.git`, do not count. */
export function checkSiteFolder(folder: string): void {
  if (!existsSync(folder)) return;
  if (!statSync(folder).isDirectory()) throw new UsageError(`${folder} is a file. Name a folder for the site.`);
  const foreign = !listedFiles(folder) && readdirSync(folder).find((name) => !name.startsWith("."));
  if (foreign) throw new UsageError(`${folder} holds ${foreign}, which no export wrote. Name a new or empty folder.`);
}

/** Collects a site's files out of sight, so that a failed export leaves the earlier site as it was. */
export class SiteFolder {
  readonly files = new Set<string>();
  bytes = 0;
  private readonly draft: string;

  constructor(private readonly folder: string) {
    mkdirSync(folder, { recursive: true });
    for (const name of readdirSync(folder))
      if (name.startsWith(DRAFT)) rmSync(join(folder, name), { recursive: true, force: true });
    this.draft = mkdtempSync(join(folder, DRAFT));
    for (const part of ["assets", "data"]) mkdirSync(join(this.draft, part));
  }

  async add(file: string, content: string | Uint8Array | AsyncIterable<Uint8Array>): Promise<void> {
    this.files.add(file);
    await writeFile(join(this.draft, file), content);
    this.bytes += statSync(join(this.draft, file)).size;
  }

  /** Puts the files in the place of the earlier export's. */
  async publish(): Promise<void> {
    const { folder, files } = this;
    const earlier = new Set(listedFiles(folder));
    const foreign = [...files].find((file) => !earlier.has(file) && existsSync(join(folder, file)));
    if (foreign)
      throw new UsageError(`The site needs ${join(folder, foreign)}, which no export wrote. Move it, and try again.`);
    const list = (listed: string[]) => replaceFile(join(folder, MANIFEST), JSON.stringify({ files: listed }));
    // If this is cut short, the next export must know the files of both.
    await list([...new Set([...earlier, ...files])]);
    for (const file of files) {
      mkdirSync(dirname(join(folder, file)), { recursive: true });
      renameSync(join(this.draft, file), join(folder, file));
    }
    for (const file of earlier) if (!files.has(file)) rmSync(join(folder, file), { force: true });
    await list([...files]);
  }

  close(): void {
    rmSync(this.draft, { recursive: true, force: true });
  }
}
