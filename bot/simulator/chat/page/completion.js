// What could come next in a half-typed command, from what the bot registered.

import { nearbyChannels } from "./menu.js";

const [SUBCOMMAND, STRING, BOOLEAN, USER, CHANNEL, ROLE] = [1, 3, 5, 6, 7, 8];

/** Every command that can be run, as {path, description, options}. */
export function runnable(commands = [], prefix = "/") {
  return commands.flatMap(({ name, description, options = [] }) => {
    const nests = options.some((option) => option.type === SUBCOMMAND);
    return nests ? runnable(options, `${prefix}${name} `) : [{ path: prefix + name, description, options }];
  });
}

/**
 * Returns {command, option, suggestions, eager}. A suggestion's text is the
 * whole box once it is taken. eager says that Enter should take the first one,
 * since what is typed cannot be run yet. offered is the bot's answer for an
 * option with autocomplete, once there is one.
 */
export function complete(text, view, offered = []) {
  const commands = runnable(view.commands);
  const command = commands.find(({ path }) => `${text} `.startsWith(`${path} `));
  if (!command) return { suggestions: commandSuggestions(text, commands), eager: true };

  const rest = text.slice(command.path.length);
  const given = givenOptions(rest, command.options);
  const { option, value = "" } = given.at(-1) ?? {};
  const values = option ? valuesOf(option, view) : [];
  const unused = command.options.filter((o) => !given.some((g) => g.option === o));

  const typed = keyboardForm(value.trim());
  const matching = option?.autocomplete
    ? offered.map((choice) => ({ label: choice.name, value: choice.value }))
    : values.filter((label) => keyboardForm(label).includes(typed)).map((label) => ({ label, value: label }));
  const exact = [...matching, ...(option?.choices ?? [])].some((c) => keyboardForm(String(c.value)) === typed);
  const finished = typed !== "" && value.endsWith(" ") && (exact || matching.length === 0);
  if (option && !finished && (matching.length > 0 || !value.trim().includes(" "))) {
    const stem = text.slice(0, text.length - value.length);
    return { command, option, eager: !exact, suggestions: matching.map((c) => ({ label: c.label, text: `${stem}${c.value} ` })) };
  }

  const word = /\S*$/.exec(rest)[0];
  const inFreeText = option?.type === STRING && values.length === 0;
  const stem = text.slice(0, text.length - word.length).trimEnd();
  return {
    command,
    option: inFreeText ? option : undefined,
    eager: !inFreeText && (word !== "" || unused.some(({ required }) => required)),
    suggestions: unused.filter(({ name }) => name.startsWith(word))
      .map(({ name, description }) => ({ label: `${name}:`, description, text: `${stem} ${name}:` })),
  };
}

// "4x4" and "4 x 4" find the choice "4×4".
const keyboardForm = (text) => text.toLowerCase().replace(/[×*]/g, "x").replaceAll(" ", "");

/** The options in the text after a command's name, as {option, value}. A value runs to the end of the text. */
function givenOptions(rest, options) {
  const labelled = [...rest.matchAll(/ ([^\s:]+):/g)]
    .map((label) => ({ option: options.find(({ name }) => name === label[1]), at: label.index, value: rest.slice(label.index + label[0].length) }))
    .filter(({ option }) => option);
  // As in Discord, text without a name goes to the first required option.
  const bare = rest.slice(0, labelled[0]?.at).trimStart();
  const named = options.some(({ name }) => name.startsWith(bare));
  return options[0]?.required && !named ? [{ option: options[0], value: rest.trimStart() }, ...labelled] : labelled;
}

function commandSuggestions(text, commands) {
  const words = text.toLowerCase().replace(/^\//, "").split(" ");
  return commands
    .filter(({ path }) => words.every((word) => path.slice(1).split(" ").some((part) => part.startsWith(word))))
    .map(({ path, description }) => ({ label: path, description, text: `${path} ` }));
}

function valuesOf(option, view) {
  if (option.choices) return option.choices.map(({ name }) => name);
  if (option.type === BOOLEAN) return ["true", "false"];
  if (option.type === USER) return [...view.members, view.bot].map(({ name }) => `@${name}`);
  if (option.type === CHANNEL) return nearbyChannels(option, view).map(({ name }) => `#${name}`);
  if (option.type === ROLE) return (view.roles ?? []).map(({ name }) => `@${name}`);
  return [];
}
