/* "npm run generate" writes this file from host/process/protocol.ts, which explains it. */
#pragma once

enum request {
  REQUEST_START,
  REQUEST_INPUT,
  REQUEST_END_INPUT,
  REQUEST_KILL,
  REQUEST_PROCEED,
  REQUEST_GRANT_CORE,
  REQUEST_UNPACK,
  REQUEST_REMOVE,
};

enum reply {
  REPLY_READY,
  REPLY_STARTED,
  REPLY_STDOUT,
  REPLY_STDERR,
  REPLY_RECORD,
  REPLY_DEADLINE,
  REPLY_ASKS,
  REPLY_WANTS_CORE,
  REPLY_FREES_CORE,
  REPLY_ENDED,
  REPLY_GONE,
  REPLY_UNPACKED,
};

enum ending {
  ENDING_STATUS,
  ENDING_TIMED_OUT,
  ENDING_KILLED,
  ENDING_OVER_MEMORY,
  ENDING_NOT_STARTED,
  ENDING_LOST,
};

enum question {
  QUESTION_LOOK,
  QUESTION_CHANGE,
  QUESTION_NETWORK,
  QUESTION_SHARE,
};

enum trace_entry {
  TRACE_ENTRY_GUEST,
  TRACE_ENTRY_REDIRECTED,
  TRACE_ENTRY_HOST,
  TRACE_ENTRY_LIBRARY,
  TRACE_ENTRY_SIGNAL,
  TRACE_ENTRY_EXITED,
  TRACE_ENTRY_DIVERTED,
  TRACE_ENTRY_UNREADABLE,
  TRACE_ENTRY_FORBIDDEN,
  TRACE_ENTRY_CHANGED,
  TRACE_ENTRY_UNTRACED,
  TRACE_ENTRY_ENDED,
  TRACE_ENTRY_UNSTARTED,
};

enum enclosure_entry {
  ENCLOSURE_ENTRY_PROBE,
  ENCLOSURE_ENTRY_READ,
  ENCLOSURE_ENTRY_CHANGE,
  ENCLOSURE_ENTRY_OVERWRITE,
  ENCLOSURE_ENTRY_BIND,
  ENCLOSURE_ENTRY_REBIND,
};

enum use_entry {
  USE_ENTRY_PRESENT,
  USE_ENTRY_ABSENT,
  USE_ENTRY_COMMAND,
  USE_ENTRY_FAILED,
  USE_ENTRY_UNKNOWN,
  USE_ENTRY_PROBE,
  USE_ENTRY_LOOK,
  USE_ENTRY_READ,
  USE_ENTRY_WRITE,
  USE_ENTRY_APPEND,
  USE_ENTRY_MOVE,
};

#define COMMAND_FIELDS(FIELD) \
  FIELD(texts, words, "words") \
  FIELD(texts, env, "env") \
  FIELD(text, cwd, "cwd") \
  FIELD(text, new_folder, "newFolder") \
  FIELD(text, input_file, "inputFile") \
  FIELD(flag, takes_input, "takesInput") \
  FIELD(flag, keeps_record, "keepsRecord") \
  FIELD(flag, joins_output, "joinsOutput") \
  FIELD(flag, is_live, "isLive") \
  FIELD(number, shared_cores, "sharedCores") \
  FIELD(number, timeout_ms, "timeoutMs") \
  FIELD(flag, limits_silence, "limitsSilence") \
  FIELD(flag, outlives_deadline, "outlivesDeadline") \
  FIELD(number, core_bytes, "coreBytes") \
  FIELD(number, memory_bytes, "memoryBytes") \
  FIELD(flag, waits_for_output, "waitsForOutput") \
  FIELD(flag, leaves_processes, "leavesProcesses") \
  FIELD(flag, is_sealed, "isSealed") \
  FIELD(text, trace_log, "traceLog") \
  FIELD(flag, may_go_untraced, "mayGoUntraced") \
  FIELD(flag, may_use_notices, "mayUseNotices") \
  FIELD(number, inherits_from, "inheritsFrom") \
  FIELD(text, signature, "signature") \
  FIELD(texts, unfit_libcs, "unfitLibcs") \
  FIELD(texts, guest_folders, "guestFolders") \
  FIELD(texts, emulator, "emulator") \
  FIELD(text, argv0_option, "argv0Option") \
  FIELD(text, processor, "processor") \
  FIELD(number, guest_core_bytes, "guestCoreBytes") \
  FIELD(flag, mends_traps, "mendsTraps") \
  FIELD(texts, diverts, "diverts") \
  FIELD(flag, logs_libraries, "logsLibraries") \
  FIELD(flag, logs_uses, "logsUses") \
  FIELD(flag, logs_changes, "logsChanges") \
  FIELD(flag, rations_cores, "rationsCores") \
  FIELD(texts, forked_tools, "forkedTools") \
  FIELD(text, fork_library, "forkLibrary") \
  FIELD(text, cpuinfo, "cpuinfo") \
  FIELD(text, confined_to, "confinedTo") \
  FIELD(text, restored_folder, "restoredFolder") \
  FIELD(texts, temporary_folders, "temporaryFolders") \
  FIELD(texts, read_only_folders, "readOnlyFolders") \
  FIELD(texts, writable_folders, "writableFolders") \
  FIELD(texts, own_folders, "ownFolders") \
  FIELD(texts, known_entries, "knownEntries") \
  FIELD(text, enclosure_log, "enclosureLog") \
  FIELD(texts, covered_folders, "coveredFolders") \
  FIELD(texts, covers, "covers") \
  FIELD(texts, replaced_words, "replacedWords") \
  FIELD(flag, matches_arguments, "matchesArguments") \
  FIELD(number, replaced_start, "replacedStart") \
  FIELD(texts, replacement, "replacement")
