import { RuleTester } from "eslint";
import rule from "./no-english.js";

new RuleTester().run("no-english", rule, {
  valid: ['button("back", { class: "row bright" }, WORDS.back)', "enter(`move ${card} 1`)"],
  invalid: [
    'element("span", {}, `${points} laid`)',
    'element("span", { "aria-label": name + (isNew ? ", new" : "") })',
    'part("talk").textContent = isOpen ? "table" : WORDS.talk',
    'const headings = [WORDS.player, "Total"]',
    "const about = `${card} as ${face}`",
    'const why = "it is out of reach"',
  ].map((code) => ({ code, errors: 1 })),
});
