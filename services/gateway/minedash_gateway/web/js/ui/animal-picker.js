import { h, setContent } from "../lib/dom.js";
import { t } from "../lib/text.js";
import { ANIMAL_EMOJI } from "./animals.js";
import { disclosure } from "./controls.js";

/** @import {Animal} from "../protocol/types.js" */

/** @type {Record<Animal, string>} */
const NAMES = {
  otter: t("animals.otter"),
  fox: t("animals.fox"),
  heron: t("animals.heron"),
  tiger: t("animals.tiger"),
  badger: t("animals.badger"),
  penguin: t("animals.penguin"),
  gecko: t("animals.gecko"),
  panda: t("animals.panda"),
  koala: t("animals.koala"),
  owl: t("animals.owl"),
  lion: t("animals.lion"),
  frog: t("animals.frog"),
  hare: t("animals.hare"),
  whale: t("animals.whale"),
  llama: t("animals.llama"),
  eagle: t("animals.eagle"),
  wolf: t("animals.wolf"),
  bear: t("animals.bear"),
  monkey: t("animals.monkey"),
  turtle: t("animals.turtle"),
  octopus: t("animals.octopus"),
  parrot: t("animals.parrot"),
  zebra: t("animals.zebra"),
  hedgehog: t("animals.hedgehog"),
  elephant: t("animals.elephant"),
  giraffe: t("animals.giraffe"),
  dolphin: t("animals.dolphin"),
  crab: t("animals.crab"),
  bee: t("animals.bee"),
  duck: t("animals.duck"),
  swan: t("animals.swan"),
  sloth: t("animals.sloth"),
};

/**
 * A name that is only the animal's changes with it.
 * @param {Animal | null} initial
 * @param {HTMLInputElement} nameField
 * @param {(animal: Animal, isNamedAfterIt: boolean) => void} onPick
 */
export function animalPicker(initial, nameField, onPick) {
  let chosen = initial;
  const current = h("small");
  const radios = /** @type {Animal[]} */ (Object.keys(NAMES)).map((animal) => {
    const props = { type: "radio", name: "animal", checked: animal === initial };
    // Unlike `change`, this also comes from the one that is checked already.
    const input = h("input", {
      ...props,
      "aria-label": NAMES[animal],
      onclick: () => pick(animal),
    });
    const face = h("span", { class: "emoji", "aria-hidden": true }, ANIMAL_EMOJI[animal]);
    return h("label", { class: "choice", title: NAMES[animal] }, input, face);
  });
  const label = t("name.animal");
  const grid = h("div", { class: "animals", role: "radiogroup", "aria-label": label }, ...radios);
  const el = disclosure([h("b", {}, label), " ", current], grid);

  /** @param {Animal} animal */
  function pick(animal) {
    // The server numbers a name that is taken.
    const name = nameField.value.trim().replace(/ \d+$/, "");
    const follows = chosen !== null && name === NAMES[chosen];
    if (follows) nameField.value = NAMES[animal];
    chosen = animal;
    draw();
    onPick(animal, follows);
  }

  function draw() {
    const face = chosen && h("span", { class: "emoji", "aria-hidden": true }, ANIMAL_EMOJI[chosen]);
    setContent(current, face, " ", chosen ? NAMES[chosen] : t("name.any_animal"));
  }

  draw();
  return { el, chosen: () => chosen };
}
