// An ESLint rule: the script has no words of its own, since the program sends them all.
//
// A string is refused if it has any letters where a person would see or hear it, or if it reads like
// a sentence or a label anywhere but in a place that takes the browser's or the program's names.

const READS_AS_PROSE = /(^|\s)[A-Z][a-z]*\b(?![A-Z])|[a-z]{2,}[,.]? +[a-z]{2,}|(^|\s)[a-z]{2,}\s/;
const FIRST_CHILD = { element: 2, button: 2, append: 0, replaceChildren: 0 };
const SHOWN = /^(aria-label|data-text|alt|label|placeholder|title|textContent|innerText)$/;
const TAKES_NAMES = /^(class|line|data-key|cardFace|closest|querySelector(All)?|enter)$/;

const nameOf = (node) => node.name ?? node.value ?? (node.property ? nameOf(node.property) : "");

/** Tell by where a string goes whether it is shown, or is a name, or might be either. */
function destination(node) {
  const { parent } = node;
  switch (parent.type) {
    case "ConditionalExpression":
    case "LogicalExpression":
    case "ArrayExpression":
    case "TemplateLiteral":
      return destination(parent);
    case "BinaryExpression":
      if (parent.operator === "+") return destination(parent);
      return { isName: nameOf(parent.left) === "key" };
    case "Property":
      return parent.key === node ? { isName: true } : byName(nameOf(parent.key));
    case "AssignmentExpression":
      return byName(nameOf(parent.left));
    case "CallExpression": {
      const [called, at] = [nameOf(parent.callee), parent.arguments.indexOf(node)];
      if (called === "setAttribute" && at === 1) return byName(parent.arguments[0].value);
      return at >= FIRST_CHILD[called] ? { isShown: true } : byName(called);
    }
  }
  return {};
}

const byName = (name) => ({ isShown: SHOWN.test(name), isName: TAKES_NAMES.test(name) });

export default {
  create(context) {
    function check(node, text) {
      const { isShown, isName } = destination(node);
      if (isShown ? /[A-Za-z]/.test(text) : !isName && READS_AS_PROSE.test(text)) {
        context.report({ node, message: `"${text}" must come from frames/words.py, or a frame.` });
      }
    }
    return {
      Literal: (node) => typeof node.value === "string" && check(node, node.value),
      TemplateLiteral: (node) =>
        check(node, node.quasis.map(({ value }) => value.cooked).join("0")),
    };
  },
};
