// What could come next in a half-typed command, from what the bot registered.

import { nearbyChannels } from "./menu.js";

const [SUBCOMMAND, GROUP, STRING, BOOLEAN, USER, CHANNEL] = [1, 2, 3, 5, 6, 7];

/** Every command that can be run, as {path, description, options}. */
export function runnable(commands = [], prefix = "/") {
  return commands.flatMap(({ name, description, options = [] }) => {
    const nests = options.some((option) => option.type === SUBCOMMAND || option.type === GROUP);
    return nests ? runnable(options, `${prefix}${name} `) : [{ path: prefix + name, description, options }];
  });
}

/**
 * Returns {command, option, suggestions, eager}. A suggestion's text is the
 * whole box once it is taken. eager says that Enter should take the first one,
 * since what is typed cannot be run yet.
 */
export function complete(text, view) {
  const commands = runnable(view.commands);
  const command = commands.find(({ path }) => `${text} `.startsWith(`${path} `));
  if (!command) return { suggestions: commandSuggestions(text, commands), eager: true };

  const rest = text.slice(command.path.length);
  const labels = [...rest.matchAll(/ ([^\s:]+):/g)].filter(([, name]) => command.options.some((o) => o.name === name));
  const last = labels.at(-1);
  const option = command.options.find(({ name }) => name === last?.[1]);
  const value = last ? rest.slice(last.index + last[0].length) : "";
  const values = option ? valuesOf(option, view) : [];
  const unused = command.options.filter(({ name }) => !labels.some((label) => label[1] === name));

  const typed = value.trim().toLowerCase();
  const matching = values.filter((label) => label.toLowerCase().includes(typed));
  const exact = [...matching, ...(option?.choices ?? []).map((c) => String(c.value))].some((v) => v.toLowerCase() === typed);
  const finished = typed !== "" && value.endsWith(" ") && (exact || matching.length === 0);
  if (option && !finished && (matching.length > 0 || !value.trim().includes(" "))) {
    const stem = text.slice(0, text.length - value.length);
    return { command, option, eager: !exact, suggestions: matching.map((label) => ({ label, text: `${stem}${label} ` })) };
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
  if (option.type === CHANNEL) return nearbyChannels(view).map(({ name }) => `#${name}`);
  return [];
}
