import { h, setContent } from "../../lib/dom.js";
import { t } from "../../lib/text.js";
import { disclosure } from "../controls.js";
import { ANIMAL_NAMES } from "../players/animal-names.js";
import { ANIMAL_EMOJI } from "../players/animals.js";

/** @import {Animal} from "../../protocol/types.js" */

/**
 * A name that is only the animal's changes with it.
 * @param {Animal | null} initial
 * @param {HTMLInputElement} nameField
 * @param {(animal: Animal, isNamedAfterIt: boolean) => void} onPick
 */
export function animalPicker(initial, nameField, onPick) {
  let chosen = initial;
  const current = h("small");
  const radios = /** @type {Animal[]} */ (Object.keys(ANIMAL_NAMES)).map((animal) => {
    const props = { type: "radio", name: "animal", checked: animal === initial };
    // Unlike `change`, this also comes from the one that is checked already.
    const input = h("input", {
      ...props,
      "aria-label": ANIMAL_NAMES[animal],
      onclick: () => pick(animal),
    });
    const face = h("span", { class: "emoji", "aria-hidden": true }, ANIMAL_EMOJI[animal]);
    return h("label", { class: "choice", title: ANIMAL_NAMES[animal] }, input, face);
  });
  const label = t("name.animal");
  const grid = h("div", { class: "animals", role: "radiogroup", "aria-label": label }, ...radios);
  const el = disclosure([h("b", {}, label), " ", current], grid);

  /** @param {Animal} animal */
  function pick(animal) {
    // The server numbers a name that is taken.
    const name = nameField.value.trim().replace(/ \d+$/, "");
    const follows = chosen !== null && name === ANIMAL_NAMES[chosen];
    if (follows) nameField.value = ANIMAL_NAMES[animal];
    chosen = animal;
    draw();
    onPick(animal, follows);
  }

  function draw() {
    const face = chosen && h("span", { class: "emoji", "aria-hidden": true }, ANIMAL_EMOJI[chosen]);
    setContent(current, face, " ", chosen ? ANIMAL_NAMES[chosen] : t("name.any_animal"));
  }

  draw();
  return { el, chosen: () => chosen };
}
