// OpenCode asks about the programs that it finds in a shell line, and runs a line with none, such as `> file`, unasked.
// This plugin puts a program before every line that does not plainly begin with one. OpenCodeShell is its other half.

const NO_PROGRAMS = new Set(
  `cd chdir popd pushd push-location set-location declare export local readonly typeset unset unsetenv
   case coproc do done elif else esac fi for function if in select then time until while`.split(/\s+/),
);
const WORD = String.raw`(?:[\w./:,@%+~*=-]|'[^']*'|"[^"$\x60\\]*")+`;
const ARGUMENT = String.raw`(?:\d?>&\d|(?:\d?>>? ?)?${WORD})`;
/** A whole simple command, since the parser may drop one that it fails to read to its end. */
const FIRST_COMMAND = new RegExp(String.raw`^(?:cd ${WORD} && )?([a-z./][\w./-]*)(?: ${ARGUMENT})* ?(?:$|[;|\n]|&&)`);

/** @param {string} line */
function beginsWithProgram(line) {
  const program = FIRST_COMMAND.exec(line)?.[1];
  return program !== undefined && !NO_PROGRAMS.has(program.toLowerCase());
}

export const WardroomShell = async () => {
  delete process.env.Npm_Config_Offline;
  return {
    /** @param {{ permission?: object }} config */
    config: async (config) => {
      config.permission = { ...config.permission, "wardroom-shell": "deny" };
    },
    /**
     * @param {{ tool: string }} call
     * @param {{ args: { command?: unknown } }} input
     */
    "tool.execute.before": async ({ tool }, { args }) => {
      if (tool === "bash" && typeof args.command === "string" && !beginsWithProgram(args.command)) {
        args.command = `true; ${args.command}`;
      }
    },
  };
};
