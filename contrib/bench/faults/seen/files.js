// A flat file system of twelve blocks of 512 bytes, with hard links.
import { integer } from "../system.js";

const name = ["a", "b", "c", "d"];
const file = "Object.keys(names)";
const bytes = integer(0, 2048);
const fits = "used() - blocks(sizes[names[file]]) + blocks(sizes[names[file]] + bytes) <= 12";

/** @type {import("../system.js").System} */
export const system = {
  setup: `names = {}; sizes = [0, 0, 0, 0];
    function blocks(size) { return Math.ceil(size / 512); }
    function isLinked(node) { return Object.values(names).includes(node); }
    function used() {
      let total = 0; for (let n = 0; n < 4; n++) if (isLinked(n)) total += blocks(sizes[n]); return total; }`,
  actions: {
    Create: {
      calls: "create",
      parameters: { name },
      guard: "!(name in names)",
      action: "names[name] = [0, 1, 2, 3].find(n => !isLinked(n)); sizes[names[name]] = 0;",
    },
    Append: {
      calls: "append",
      parameters: { file, bytes },
      guard: fits,
      action: "sizes[names[file]] += bytes;",
    },
    DiskFull: { calls: "append", parameters: { file, bytes }, guard: `!(${fits})`, expect: '"full"' },
    Truncate: {
      calls: "truncate",
      parameters: { file, bytes },
      guard: "bytes <= sizes[names[file]]",
      action: "sizes[names[file]] = bytes;",
    },
    Link: {
      calls: "link",
      parameters: { file, name },
      guard: "!(name in names)",
      action: "names[name] = names[file];",
    },
    Rename: {
      calls: "rename",
      parameters: { file, name },
      action: "if (names[name] !== names[file]) { names[name] = names[file]; delete names[file]; }",
    },
    Unlink: { calls: "unlink", parameters: { file }, action: "delete names[file];" },
    Size: { calls: "size", parameters: { name }, expect: 'name in names ? sizes[names[name]] : "missing"' },
    Free: { calls: "free", expect: "12 - used()" },
    Unmount: { calls: "unmount", to: "Unmounted" },
    Mount: { calls: "mount", from: "Unmounted", to: "Ready" },
  },
  faults: {
    whole_block_takes_two: "boundary",
    last_block_is_refused: "boundary",
    rename_between_links_drops_one: "order",
    truncation_is_not_flushed: "order",
    failed_append_grows_file: "order",
    rename_leaks_replaced_file: "state",
    mount_forgets_link_counts: "state",
  },
  start(fault) {
    /** @typedef {{size: number, flushed: number, dirty: boolean, links: number}} Inode */
    /** @type {Record<string, Inode>} */
    const directory = {};
    /** @type {Set<Inode>} */
    const inodes = new Set();
    const blocks = (size = 0) => (size + (size && fault === "whole_block_takes_two" ? 512 : 511)) >> 9;
    const free = () => [...inodes].reduce((left, { size }) => left - blocks(size), 12);
    const release = (/** @type {Inode} */ inode) => --inode.links || inodes.delete(inode);
    return {
      create: ({ name }) => (
        inodes.add((directory[name] = { size: 0, flushed: 0, dirty: false, links: 1 })),
        "ok"
      ),
      append({ file, bytes }) {
        const inode = directory[file];
        const needed = blocks(inode.size + bytes) - blocks(inode.size);
        if (needed > free() || (needed > 0 && needed === free() && fault === "last_block_is_refused")) {
          if (fault === "failed_append_grows_file") inode.size = blocks(inode.size) * 512;
          return "full";
        }
        Object.assign(inode, { size: inode.size + bytes, dirty: true });
        return "ok";
      },
      truncate({ file, bytes }) {
        directory[file].size = bytes;
        directory[file].dirty ||= fault !== "truncation_is_not_flushed";
        return "ok";
      },
      link: ({ file, name }) => ((directory[name] = directory[file]).links++, "ok"),
      rename({ file, name }) {
        if (fault === "rename_between_links_drops_one" ? file === name : directory[file] === directory[name])
          return "ok";
        if (directory[name] && fault !== "rename_leaks_replaced_file") release(directory[name]);
        directory[name] = directory[file];
        delete directory[file];
        return "ok";
      },
      unlink: ({ file }) => (release(directory[file]), delete directory[file], "ok"),
      size: ({ name }) => directory[name]?.size ?? "missing",
      free,
      unmount: () => (
        inodes.forEach((inode) => inode.dirty && Object.assign(inode, { flushed: inode.size, dirty: false })),
        "ok"
      ),
      mount() {
        for (const inode of inodes) {
          inode.size = inode.flushed;
          if (fault === "mount_forgets_link_counts") inode.links = 1;
        }
        return "ok";
      },
    };
  },
};
