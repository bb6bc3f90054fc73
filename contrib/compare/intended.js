// The differences from the reference server that are meant. docs/switching.md has a row for each.

/**
 * @typedef {object} Difference One field that differs between the two replies to a call.
 * @property {string} tool
 * @property {any} args
 * @property {{tool: string, args: any, theirs: any}[]} earlier The sequence so far.
 * @property {any} theirs
 * @property {any} ours
 * @property {string} path
 * @property {any} theirValue
 * @property {any} ourValue
 */

/**
 * `parts` marks a difference after which the two servers hold different state.
 * @type {{name: string, parts?: boolean, applies: (difference: Difference) => boolean}[]}
 */
export default [];
