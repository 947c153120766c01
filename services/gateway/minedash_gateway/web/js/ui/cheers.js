/** @import {CheerKind} from "../protocol/types.js" */

/** @type {Record<CheerKind, string>} */
export const CHEER_EMOJI = { clap: "👏", wow: "😮", fire: "🔥", phew: "😅" };
