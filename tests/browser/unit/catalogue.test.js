import { Catalogue } from "../../../services/gateway/minedash_gateway/web/js/lib/catalogue.js";
import { t } from "../../../services/gateway/minedash_gateway/web/js/lib/text.js";
import { nameText } from "../../../services/gateway/minedash_gateway/web/js/ui/players/names.js";
import { equal, test } from "./harness.js";

const parts = (text, params, locale = "en-GB") =>
  new Catalogue(locale, { text }).parts("text", params);

test("a count picks the plural form that the language has for it", () => {
  const entries = { a: { n_zero: "zero", n_one: "one", n_few: "few", n_many: "many" } };
  const russian = new Catalogue("ru", entries);
  const forms = [0, 1, 3, 5, 21].flatMap((count) => russian.parts("a.n", { count }));
  equal(forms, ["zero", "one", "few", "many", "one"]);
});

test("a missing form is stood in for, and a missing text keeps its own language's rules", () => {
  const english = new Catalogue("en", { n_one: "mine", n_other: "mines", m_other: "hits" });
  const russian = new Catalogue("ru", { m_other: "other" }, english);
  const texts = ["m", "n"].flatMap((key) => russian.parts(key, { count: 21 }));
  equal(texts, ["other", "mines"]);
});

test("a place has its ordinal form", () => {
  const place = (count) => t("units.place", { count, ordinal: true });
  equal([1, 2, 3, 4, 11, 12, 22].map(place), ["1st", "2nd", "3rd", "4th", "11th", "12th", "22nd"]);
});

test("a context picks its own text, if it has one", () => {
  const catalogue = new Catalogue("en", { n_other: "plain", n_twins_other: "twins" });
  const texts = ["twins", "new"].flatMap((context) => catalogue.parts("n", { context, count: 2 }));
  equal(texts, ["twins", "plain"]);
});

test("numbers and lists are written as the language writes them", () => {
  const text = "{{n, number(minimumFractionDigits: 2)}}: {{items, list}}";
  const params = { n: 1234.5, items: ["a", "b", "c"] };
  equal(parts(text, params), ["1,234.50: a, b and c"]);
  equal(parts(text, params, "de"), ["1.234,50: a, b und c"]);
});

test("an element stays an element, in a list too", () => {
  const [ann, bob, cat] = ["Ann", "Bob", "Cat"].map(nameText);
  const got = parts("{{name}} beat {{others, list}}.", { name: ann, others: [bob, cat] });
  const wanted = [ann, " beat ", bob, " and ", cat, "."];
  equal(
    got.map((part) => wanted.indexOf(part)),
    [0, 1, 2, 3, 4, 5],
  );
});

test("what a player typed is never read as a placeholder", () => {
  const name = "{{n}} $t(text) $& <b>";
  equal(parts("{{name}}: {{n}}", { name, n: 1 }), [`${name}: 1`]);
  equal(t("no.such.key", { defaultValue: name, n: 1 }), name);
});
