// All that kit-rt and the supervisor tell each other. `npm run generate` makes
// supervisor/protocol.h from these tables, and messages.ts has the bytes of a message.

/** What kit-rt sends. A message's number is the id that kit-rt chose, and the replies repeat it. */
export const REQUESTS = [
  /** Starts a command. Each word is `name=value` for one of `COMMAND_FIELDS`; a list repeats its name. */
  'start',
  /** Bytes for the standard input of a command that `takesInput`. */
  'input',
  'endInput',
  /** Kills the command and all that it has started. */
  'kill',
  /** Answers `asks`. With the word `always`, the command does not ask again. */
  'proceed',
  /** Answers `wantsCore`. */
  'grantCore',
  /** Words: a cache entry, and a file in a new folder. What follows the entry's first line goes there. */
  'unpack',
  /** Word: a folder to remove. There is no reply. */
  'remove',
] as const;

/** What the supervisor sends. */
export const REPLIES = [
  /** The first reply, which shows that the program works. */
  'ready',
  /** Word: the process id, which is also that of the command's process group. */
  'started',
  /** Bytes of output, and of what the command wrote to descriptor 3. */
  'stdout',
  'stderr',
  'record',
  /** A command that `outlivesDeadline` has timed out, and goes on until `kill`. */
  'deadline',
  /** Words: one of `QUESTIONS`, and what it is about. The command and its clock wait for an answer. */
  'asks',
  /** A command that `rationsCores` has a child that waits, or no longer needs a core that it was granted. */
  'wantsCore',
  'freesCore',
  /** Words: one of `ENDINGS`, its detail, and the microseconds that the command took. */
  'ended',
  /** Follows `ended` for a command that `leavesProcesses`, once those are gone. */
  'gone',
  /** Words: the entry's first line, and the size and CRC-32 of the rest. None if that failed. */
  'unpacked',
] as const;

export const ENDINGS = [
  /** Detail: the status, as `waitpid` gives it. */
  'status',
  'timedOut',
  'killed',
  'overMemory',
  /** Detail: the reason. */
  'notStarted',
  /** Its launcher was killed. */
  'lost',
] as const;

/** What a command with `ownFolders` asks before it goes on. */
export const QUESTIONS = [
  /** It is about to look at an entry of one of the `temporaryFolders`. */
  'look',
  /** It is about to change this real path. */
  'change',
  /** It is about to open a port, or to reach one. */
  'network',
  /** It is about to do something else that another command could notice. */
  'share',
] as const;

/** The messages of a command's `traceLog`. A message's number is a process id. */
export const TRACE_ENTRIES = [
  /** Words: the parent, the program, its folder, its input, how many arguments, those, its variables. */
  'guest',
  /** Words: where a guest's output leads, if that is not the command's, and how much is there. */
  'redirected',
  /** Words: the program, its signature, its folder, whether its path is relative, clang's arguments. */
  'host',
  /** Words: a file that was mapped as code, its signature, and the process's folder. */
  'library',
  /** Words: the signal that is killing a guest, and its core if it left one. */
  'signal',
  /** Word: a guest's status. */
  'exited',
  /** Word: the signal that was replaced by SIGQUIT. The number is the thread's id. */
  'diverted',
  /** The process hid its memory and then started a program. */
  'unreadable',
  /** Word: what a confined command was about to do. */
  'forbidden',
  /** Words: a place that a confined command has changed, and a copy of it if it was there. */
  'changed',
  /** Word: why the system refused tracing. */
  'untraced',
  /** For `supervisor trace`. Word: the command's status, or why it did not start. */
  'ended',
  'unstarted',
] as const;

/**
 * The messages of the log of uses, which is the `traceLog` with `.uses` after it. A message's number is a
 * task: 0 is the command's own process, and each of its children is another, with all that it starts.
 */
export const USE_ENTRIES = [
  /** Word: a path at its first use. The message's number stands for that path from then on. */
  'present',
  'absent',
  /** Words: the task's command. */
  'command',
  'failed',
  /** Word: something that the task used whose state cannot be known, such as the network. */
  'unknown',
  /** Word: the number of a path. */
  'probe',
  'look',
  'read',
  'write',
  'append',
  'move',
] as const;

/** The messages of an `enclosureLog`. Each has one word. */
export const ENCLOSURE_ENTRIES = [
  /** A place in a cover. A `probe` learns only what kind of file is there, and an `overwrite` nothing. */
  'probe',
  'read',
  'change',
  'overwrite',
  /** A port that was opened, without SO_REUSEADDR or with it. */
  'bind',
  'rebind',
] as const;

/** A field that is left out is empty, 0 or false. */
export const COMMAND_FIELDS = {
  words: 'texts',
  /** The whole environment, as `NAME=VALUE`. */
  env: 'texts',
  cwd: 'text',
  /** A folder to make before the start. */
  newFolder: 'text',
  /** Standard input is this file, or else comes in `input` requests, or else is empty. */
  inputFile: 'text',
  takesInput: 'flag',
  /** Descriptor 3 is a new file in memory, whose start is sent as `record`. */
  keepsRecord: 'flag',
  /** Standard error goes to standard output. */
  joinsOutput: 'flag',
  /** `started` and output are sent at once. Otherwise they may wait a little for other replies. */
  isLive: 'flag',
  /** It waits in a queue, with its clock, until fewer than this many commands from there are running. */
  sharedCores: 'number',
  timeoutMs: 'number',
  /** The time limit starts again with each piece of standard output. */
  limitsSilence: 'flag',
  outlivesDeadline: 'flag',
  /** The largest core file, and the most memory that all its processes may hold. */
  coreBytes: 'number',
  memoryBytes: 'number',
  /** The command has not ended until the processes that it left running have closed its output. */
  waitsForOutput: 'flag',
  /** Those processes are not killed until `kill`, and only standard output is waited for. */
  leavesProcesses: 'flag',
  /** A process of it that is about to change anything outside, or to start a program, dies of SIGSYS. */
  isSealed: 'flag',

  /** With this file the command is traced. The fields below are for that. */
  traceLog: 'text',
  /** Where ptrace is refused, the command runs anyway. It then cannot start a guest. */
  mayGoUntraced: 'flag',
  /** Allows the shortcut in supervisor/trace/notices.h. */
  mayUseNotices: 'flag',
  /** A process whose environment and last arguments replace the command's, byte for byte. */
  inheritsFrom: 'number',
  /** In hexadecimal, the first six bytes of a guest's ELF header and then its `e_machine`. */
  signature: 'text',
  /** A program with one of these `LibcKind`s is no guest, and is logged with another signature. */
  unfitLibcs: 'texts',
  /** A guest must lie in one of these folders, or be one of these files. `''` means anywhere. */
  guestFolders: 'texts',
  emulator: 'texts',
  /** The emulator's option that sets the program's `argv[0]`, if it has one. */
  argv0Option: 'text',
  /** What `uname` names as the processor, if that is not the host's. */
  processor: 'text',
  guestCoreBytes: 'number',
  /** Kills qemu with the right signal where it would exit 1 over a trap that it cannot deliver. */
  mendsTraps: 'flag',
  /** The numbers of signals. If one is about to kill the command, its thread gets SIGQUIT instead. */
  diverts: 'texts',
  logsLibraries: 'flag',
  /** Logs every use of a file, or only changes and the programs that start. */
  logsUses: 'flag',
  logsChanges: 'flag',
  /** With `logsUses`, the command's children run one at a time, unless it is granted more cores. */
  rationsCores: 'flag',
  /** With `logsUses`, the real paths of tools that may become fork servers, and the library for that. */
  forkedTools: 'texts',
  forkLibrary: 'text',
  /** With `logsUses`, the file that is read in place of `/proc/cpuinfo`. */
  cpuinfo: 'text',
  /** Kills the command before it changes anything outside this folder, which must be a real path. */
  confinedTo: 'text',
  /** With `confinedTo`, it may also change this folder, and the log says how to undo that. */
  restoredFolder: 'text',
  /** With `confinedTo`, new files may still be made directly in these folders. See also `QUESTIONS`. */
  temporaryFolders: 'texts',
  /**
   * A change fails with EROFS if the innermost of these real paths that holds it is a read-only one.
   * `''` means anywhere.
   */
  readOnlyFolders: 'texts',
  writableFolders: 'texts',
  /** The command `asks` before it changes anything outside these folders, which are real paths. */
  ownFolders: 'texts',
  /** The entries of the `temporaryFolders` that it may look at without asking. */
  knownEntries: 'texts',
  /**
   * With `ownFolders` and this file, the command has a network of its own, and sees each of the
   * `coveredFolders` replaced by the folder at the same place in `covers`. Outer folders come first. A
   * folder that is its own cover is the real one. The command does not ask about its covers and ports.
   */
  enclosureLog: 'text',
  coveredFolders: 'texts',
  covers: 'texts',
  /**
   * `replacement` runs instead of the `replacedStart`th guest that has these words: its program, and
   * with `matchesArguments` all its arguments.
   */
  replacedWords: 'texts',
  matchesArguments: 'flag',
  replacedStart: 'number',
  replacement: 'texts',
} as const;

interface FieldTypes {
  text: string;
  texts: readonly string[];
  number: number;
  flag: boolean;
}

export type Command = {
  [Name in keyof typeof COMMAND_FIELDS]?: FieldTypes[(typeof COMMAND_FIELDS)[Name]];
};

export type RequestKind = (typeof REQUESTS)[number];
export type ReplyKind = (typeof REPLIES)[number];
export type Question = (typeof QUESTIONS)[number];
