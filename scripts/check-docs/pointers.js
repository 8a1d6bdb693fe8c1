const EXAMPLES = /(?<![\w-])examples\/[\w./<>*-]*/;
const COMMAND = /^(npx|npm|node) /;
const IN_A_CLONE = /\bin\s+a\s+clone\b/i;
/** Whoever reads these has the repository. */
const FOR_CONTRIBUTORS = /(^|[\\/])docs[\\/](architecture|reliability)\.md$/;

/**
 * Reports where a page sends its reader to examples/, which the package does not have. A command may name that folder if its
 * paragraph, or the one above its block, says "in a clone".
 */
export function checkPointers(pages, report) {
  for (const page of pages.filter(({ path }) => !FOR_CONTRIBUTORS.test(path))) {
    for (const { text, line, isCode, paragraph } of page.pieces) {
      const [path] = EXAMPLES.exec(text) ?? [];
      if (!path || (isCode && COMMAND.test(text) && IN_A_CLONE.test(paragraph))) continue;
      report(
        page.path,
        line,
        `${path} is not in the package. Put what the reader needs on the page, or give a command to run "in a clone".`,
      );
    }
  }
}
