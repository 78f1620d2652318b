# Runs a command so that every foreign program that it starts, however indirectly, runs under an
# emulator. It does for one process tree what binfmt_misc does for a whole system, without root.
# A seccomp filter stops each execve, and a tracer process rewrites the call's arguments.
# tracer.ts writes the request and reads the log.
package Tracer;
use strict;

my %request;
# The last two are those of the thread that is stopped.
our (%host, @registers, $memory);
sub list  { @{ $request{ $_[0] } // [] } }
sub value { $request{ $_[0] }[0] // '' }

# The host's system call numbers, and where ptrace puts a call's number, its arguments and the stack
# pointer. `column` is for the table in tracer-files.pl.
my %HOSTS = (
  x64 => {
    audit => 0xc000003e, execve => 59, execveat => 322, ptrace => 101, prctl => 157, clone => 56,
    wait4 => 61, prlimit => 302, uname => 63, mmap => 9, column => 0,
    number => 15, arguments => [14, 13, 12, 7, 9], stack => 19, registers => 27,
  },
  arm64 => {
    audit => 0xc00000b7, execve => 221, execveat => 281, ptrace => 117, prctl => 167, clone => 220,
    wait4 => 260, prlimit => 261, uname => 160, mmap => 222, column => 1,
    number => 8, arguments => [0 .. 4], stack => 31, registers => 34,
  },
);

my %PTRACE = (CONT => 7, SYSCALL => 24, GETEVENTMSG => 0x4201, GETREGSET => 0x4204, SETREGSET => 0x4205,
  SEIZE => 0x4206, LISTEN => 0x4208);
# Mark the stops at a call's end, follow forks, vforks and threads, stop at the filter, and kill all
# tracees if the tracer dies.
my $OPTIONS = 0x1 | 0x2 | 0x4 | 0x8 | 0x80 | 0x100000;
my ($EVENT_SECCOMP, $EVENT_STOP, $AT_FDCWD, $WAIT_ALL) = (7, 128, -100, 0x40000000);
my ($SIGQUIT, $SIGTRAP, $CALL_ENDED) = (3, 5, 0x85);

sub ptrace { syscall $host{ptrace}, $PTRACE{ $_[0] }, 0 + $_[1], $_[2] // 0, $_[3] // 0 }

sub record {
  open my $file, '>>', value 'log' or return;
  syswrite $file, pack 'N/a', pack '(N/a)*', @_;
}

sub read_words {
  open my $file, '<', $_[0] or die $!;
  local $/ = "\0";
  chomp(my @words = <$file>);
  return @words;
}

sub read_status {
  open my $file, '<', "/proc/$_[0]/status" or return;
  map /^(\w+):\s+(\w+)/, <$file>;
}

# Whether a signal is in any of these sets, which are in hexadecimal as in a status file.
sub has_signal {
  my ($signal, @sets) = @_;
  return scalar grep { vec scalar reverse(pack 'H*', $_), $signal - 1, 1 } @sets;
}

# Sets a process's limit on the size of a core, as far as its hard limit allows.
sub limit_core {
  my ($pid, $bytes) = @_;
  my $limits = "\0" x 16;
  syscall $host{prlimit}, 0 + $pid, 4, 0, $limits;
  my (undef, $hard) = unpack 'Q2', $limits;
  $limits = pack 'Q2', $bytes < $hard ? $bytes : $hard, $hard;
  syscall $host{prlimit}, 0 + $pid, 4, $limits, 0;
}

# Returns the real path and the first bytes of an executable file, or nothing for any other.
sub inspect {
  -f $_[0] and -x _ and open my $file, '<', $_[0] or return;
  sysread $file, my $head, 256;
  return readlink('/proc/self/fd/' . fileno $file), $head;
}

sub signature_in { length $_[0] < 20 ? '' : unpack 'H*', substr($_[0], 0, 6) . substr $_[0], 18, 2 }

sub is_guest {
  my ($path, $head) = @_;
  signature_in($head) eq value 'signature' and grep { index("$path/", "$_/") == 0 } list 'folder';
}

# The words that go in front of a guest's arguments.
sub emulator_words {
  my ($program, $argv0) = @_;
  my @words = list 'emulator';
  return @words if grep s/\{program\}/$program/g, @words;
  return @words, (value('argv0Option') ? (value('argv0Option'), $argv0) : ()), $program;
}

# The pages of the stopped tracee that have been read. Its strings mostly share one or two.
my %pages;

# Returns the bytes from an address to the end of its page, or none if they cannot be read.
sub peek {
  my ($address) = @_;
  my $start = $address & ~4095;
  sysseek $memory, $start, 0 and sysread $memory, $pages{$start}, 4096 unless exists $pages{$start};
  return substr($pages{$start} // '', $address - $start) // '';
}

sub poke {
  my ($address, $bytes) = @_;
  return sysseek($memory, $address, 0) && syswrite($memory, $bytes) == length $bytes;
}

sub read_string {
  my ($address) = @_;
  my $text = '';
  while (index($text, "\0") < 0) {
    my $bytes = peek $address + length $text;
    length $bytes or return undef;
    $text .= $bytes;
  }
  return unpack 'Z*', $text;
}

sub read_pointers {
  my ($address) = @_;
  my @pointers;
  while ($address and my @chunk = unpack 'Q*', peek $address + 8 * @pointers) {
    $_ ? push @pointers, $_ : return @pointers for @chunk;
  }
  return @pointers;
}

# Turns a path that a tracee gave into one that leads the tracer to the same file.
sub reachable {
  my ($tid, $folder, $path) = @_;
  return $path =~ s{^/dev/stdout\z}{/dev/fd/1}r =~ s{^/dev/stderr\z}{/dev/fd/2}r
    =~ s{^/proc/(?:thread-)?self/|^/dev/(?=fd/)}{/proc/$tid/}r if $path =~ m{^/};
  my $base = $folder == $AT_FDCWD ? "/proc/$tid/cwd" : "/proc/$tid/fd/$folder";
  return length $path ? "$base/$path" : $base;
}

sub signed { unpack 'l', pack 'L', $_[0] & 0xffffffff }

sub set_registers {
  my $block = pack 'Q*', @registers;
  my $vector = pack 'P Q', $block, length $block;
  ptrace 'SETREGSET', $_[0], 1, $vector;
}

my (%is_guest, %was_handed_over, $logs_uses, $command_output, $replaced_starts);

sub is_replaced {
  index(join("\0", @_, "\0"), value 'replacedWords') == 0 && ++$replaced_starts == value 'replacedStart';
}

sub on_exec {
  my ($tid, $is_at) = @_;
  $memory or return record 'unreadable', $tid;
  my @slots = @{ $host{arguments} };
  my $folder = $is_at ? signed $registers[ shift @slots ] : $AT_FDCWD;
  my $path = read_string($registers[ $slots[0] ]) // return;
  my ($first, @rest) = read_pointers $registers[ $slots[1] ];
  if ($logs_uses) {
    log_command($tid, map read_string($_), $first // (), @rest);
    log_use($tid, 'read', path_in($tid, $is_at ? (0, 1) : ('-', 0)));
  }
  my ($program, $head) = inspect reachable $tid, $folder, $path or return;
  my @leading = $first ? read_string $first : '';
  my $cwd = readlink("/proc/$tid/cwd") // '';

  # A script's interpreter may be a guest too.
  if (my ($interpreter, $option) = $head =~ /^#![ \t]*(\S+)[ \t]*(.*?)[ \t]*\n/) {
    log_use($tid, 'read', $interpreter =~ s{^(?!/)}{$cwd/}r) if $logs_uses;
    my @found = inspect reachable $tid, $AT_FDCWD, $interpreter;
    if (@found and is_guest @found) {
      ($program, $head, @leading) = (@found, $interpreter, grep(length, $option), $path);
    }
    elsif (@found) { record 'host', $tid, $found[0], signature_in($found[1]), $cwd }
  }

  my ($pid, $parent) = @{ { read_status $tid } }{qw(Tgid PPid)};
  $is_guest{$pid} = is_guest $program, $head;
  # Only its arguments tell which machine clang compiles for.
  return record 'host', $pid, $program, signature_in($head), $cwd, scalar $path =~ m{^\.\.?/},
    $program =~ m{/clang(?:-[\d.]+)?\z} && $head !~ /^#!/ ? (@leading, map read_string($_), @rest) : ()
    unless $is_guest{$pid};
  limit_core $pid, value 'coreBytes';
  my @env = map [ $_, read_string $_ ], read_pointers $registers[ $slots[2] ];
  record 'guest', $pid, $parent, $program, $cwd, readlink("/proc/$tid/fd/0") // '',
    @leading + @rest, @leading, (map { read_string $_ } @rest), map $_->[1], @env;
  my $output = readlink "/proc/$tid/fd/1";
  record 'redirected', $pid, $output, -s "/proc/$tid/fd/1" || 0 if $output ne $command_output;
  # A value with this ending gets the process id, so that it names another file for each guest.
  poke $_->[0] + length($_->[1]) - 7, sprintf '%07d', $pid for grep $_->[1] =~ /\.kit-rt-guest\.\d{7}\z/, @env;
  list 'emulator' or return;
  # A wrapper such as `nice` runs a program for the host's processor itself, and must not get it again.
  if (value 'folder' and not value 'argv0Option') {
    return if grep { delete $was_handed_over{"$_ $program"} } $pid, $parent;
    $was_handed_over{"$pid $program"} = 1;
  }

  # The new arguments go on the tracee's stack, below anything that it still uses.
  my @words = (emulator_words($program, shift @leading), @leading);
  # With this variable qemu would print its version and exit 0, so it gets it only to pass it on.
  my ($version) = grep { value 'argv0Option' and $_->[1] =~ /^QEMU_VERSION=/ } @env;
  splice @words, scalar(() = list 'emulator'), 0, '-E', $version->[1] if $version;
  ($#rest, @words) = (-1, list 'replacement')
    if value 'replacedWords' and is_replaced $program, map read_string($_), @rest;
  my @kept = map $_->[0], grep { !$version or $_->[1] !~ /^QEMU_VERSION=/ } @env;
  my $strings = join '', map "$_\0", @words;
  my $table_size = 8 * (@words + @rest + @kept + 2);
  my $table = ($registers[ $host{stack} ] - 256 - $table_size - length $strings) & ~15;
  my $next = $table + $table_size;
  my @addresses = map { ($next += 1 + length) - 1 - length } @words;
  my $bytes = pack('Q*', @addresses, @rest, 0, @kept, 0) . $strings;
  # An exec that failed here could let a shell go on to a host program of the same name.
  poke $table, $bytes or return kill 'KILL', $pid;
  @registers[ @slots[ 0 .. 2 ] ] = ($addresses[0], $table, $table + 8 * (@words + @rest + 1));
  $registers[ $slots[3] ] = 0 if $is_at;
  set_registers $tid;
}

# A host program runs the code of a library, or of a program that it hands to the loader, by mapping it.
my %was_mapped;

sub on_mapping_of_code {
  my ($tid) = @_;
  my $descriptor = "/proc/$tid/fd/" . signed $registers[ $host{arguments}[4] ];
  my $path = readlink $descriptor or return;
  return if $was_mapped{$path}++ or not -f $descriptor or not open my $file, '<', $descriptor;
  sysread $file, my $head, 20;
  record 'library', $tid, $path, signature_in($head), readlink("/proc/$tid/cwd") // '';
}

# Each thread's memory stays open until it starts another program or ends.
my (%memory_of, %uname_answer_at);

sub use_memory_of {
  my ($tid) = @_;
  %pages = ();
  $memory = $memory_of{$tid} and return;
  $memory = open($memory_of{$tid}, '+<', "/proc/$tid/mem") ? $memory_of{$tid} : undef;
  delete $memory_of{$tid} unless $memory;
}

# Handles a call that the filter has stopped. Returns true if the thread must stop again at its end.
sub on_call {
  my ($tid) = @_;
  my $block = "\0" x (8 * $host{registers});
  my $vector = pack 'P Q', $block, length $block;
  ptrace('GETREGSET', $tid, 1, $vector) == 0 or return;
  @registers = unpack 'Q*', unpack 'P' . length $block, $vector;
  my $number = $registers[ $host{number} ];
  return $uname_answer_at{$tid} = $registers[ $host{arguments}[0] ] if $number == $host{uname};
  if ($number == $host{mmap}) { on_mapping_of_code $tid; return }
  use_memory_of $tid;
  if ($number == $host{execve} or $number == $host{execveat}) {
    on_exec $tid, $number == $host{execveat};
    # A thread that starts a program takes the id of its process, so that id's memory goes too.
    %memory_of = ();
  }
  else { on_file_call($tid, $number) }
  return;
}

# The name of the processor is the fifth field of what uname has written.
sub on_uname_end {
  my ($tid) = @_;
  my $field_size = 65;
  use_memory_of $tid;
  poke delete($uname_answer_at{$tid}) + 4 * $field_size, value('machine') . "\0" if $memory;
}

# These signals never end a process: SIGCHLD, SIGCONT, the four that stop it, SIGURG and SIGWINCH.
my %is_harmless = map { $_ => 1 } 17 .. 23, 28;

# If the signal will kill the process, notes that, and leaves no core in the project's folders.
sub on_signal {
  my ($tid, $signal) = @_;
  return if $is_harmless{$signal};
  my %status = read_status $tid or return;
  return if has_signal $signal, @status{qw(SigCgt SigIgn)};
  my $pid = $status{Tgid};
  limit_core $pid, 0;
  my $kept = '';
  if (value 'coreBytes' and opendir my $cwd, "/proc/$tid/cwd") {
    for my $core (map "/proc/$tid/cwd/$_", grep /^qemu_.*_$pid\.core\z/s, readdir $cwd) {
      # Each core replaces the one before, so a test that crashes often cannot fill the disk.
      $kept = value('log') . '.core' if $is_guest{$pid};
      $kept and (rename $core, $kept or system('/bin/mv', $core, $kept) == 0) or unlink $core;
    }
  }
  record 'signal', $pid, $signal, $kept if $is_guest{$pid};
}

# qemu stops in its gdb stub only for a signal that it catches. If one of the listed signals is
# about to kill the command, this notes it and returns SIGQUIT to be delivered in its place.
sub divert {
  my ($tid, $signal, $command_pid) = @_;
  grep { $_ == $signal } list 'diverts' and my %status = read_status $tid or return;
  return if $status{Tgid} != $command_pid or has_signal $signal, @status{qw(SigCgt SigIgn)};
  return if has_signal $SIGQUIT, $status{SigBlk} or not has_signal $SIGQUIT, $status{SigCgt};
  record 'diverted', $tid, $signal;
  return $SIGQUIT;
}

sub trace {
  my ($command_pid) = @_;
  my ($status, $new_tid) = ("\0" x 4, "\0" x 8);
  start_logging_uses($command_pid) if $logs_uses;
  while ((my $tid = syscall $host{wait4}, -1, $status, $WAIT_ALL, 0) > 0) {
    my $word = unpack 'L', $status;
    my ($signal, $event, $resume) = ($word >> 8 & 0xff, $word >> 16, 'CONT');
    if (($word & 0xff) != 0x7f) { on_end($tid, $word); next }
    if ($event == $EVENT_SECCOMP) { $resume = 'SYSCALL' if on_call $tid }
    elsif ($event == $EVENT_STOP) { $resume = 'LISTEN' if $signal != $SIGTRAP }
    elsif ($event) {
      task_of(unpack('Q', $new_tid), $tid) if $logs_uses and ptrace('GETEVENTMSG', $tid, 0, $new_tid) == 0;
    }
    elsif ($signal == $CALL_ENDED) { on_uname_end $tid; $signal = 0 }
    else {
      $signal = divert($tid, $signal, $command_pid) // $signal;
      on_signal $tid, $signal;
    }
    ptrace $resume, $tid, 0, $event ? 0 : $signal;
  }
}

sub on_end {
  my ($tid, $status) = @_;
  delete $memory_of{$tid};
  log_end($tid, $status) if $logs_uses;
  record 'gone', $tid, $status if delete $is_guest{$tid};
}

# Starts a tracer of this process, and returns the reason if that fails. The tracer is a sibling,
# so that the command keeps this process id and has no child that it did not start.
sub become_traced {
  %host or return 'this kind of processor is not supported';
  $logs_uses = value 'logsUses';
  my $follows_files = $logs_uses || list 'confinedTo';
  my @calls = map [ $host{$_} ], 'execve', 'execveat', value('machine') ? 'uname' : ();
  my $executable = 4;
  push @calls, [ $host{mmap}, 2, $executable, 1 ] if value 'logsLibraries';
  push @calls, file_calls() if $follows_files;
  my $tracee = $$;
  $command_output = readlink '/proc/self/fd/1';
  pipe my $from_tracer, my $to_tracee and pipe my $from_tracee, my $to_tracer or return "$!";
  my ($same_parent, $sigchld) = (0x8000, 17);
  my $tracer = syscall $host{clone}, $same_parent | $sigchld, 0, 0, 0, 0;
  return "clone: $!" if $tracer < 0;
  if ($tracer == 0) {
    setpgrp;
    # A process in the scratch folder is killed when kit-rt ends.
    chdir value('log') =~ s{[^/]*\z}{.}r;
    close $_ for *STDIN, *STDOUT, *STDERR, $to_tracer;
    sysread $from_tracee, my $go, 1;
    syswrite $to_tracee, ptrace('SEIZE', $tracee, 0, $OPTIONS) == 0 ? "\n" : "ptrace: $!\n";
    trace $tracee;
    # This is quicker than an exit, for which Perl would first tidy up.
    kill 'KILL', $$;
  }
  close $to_tracee;
  # Where Yama restricts ptrace, a process must name a tracer that is not its ancestor.
  syscall $host{prctl}, 0x59616d61, $tracer, 0, 0, 0;
  syswrite $to_tracer, '.';
  chomp(my $refusal = <$from_tracer> // 'the tracer ended');
  return $refusal || stop_at($follows_files && $logs_uses ne 'changes', @calls);
}

# Each call is its number. An argument, a flag and 1 or 0 may follow: the call is then stopped only if
# that flag is set, or only if it is not.
sub stop_at {
  my ($sees_every_use, @calls) = @_;
  my ($load, $jump_if_equal, $jump_if_set, $return) = (0x20, 0x15, 0x45, 0x06);
  my ($allow, $trace, $fail_as_unknown) = (0x7fff0000, 0x7ff00000, 0x50000 | 38);
  my ($number_at, $processor_at, $arguments_at, $io_uring_setup) = (0, 4, 16, 425);
  my @checks = map {
    my ($number, $argument, $flag, $if_set) = @$_;
    my @exemption = $flag ? ($load, 0, 0, $arguments_at + 8 * $argument, $jump_if_set, $if_set, 1 - $if_set, $flag, $return, 0, 0, $allow) : ();
    ($jump_if_equal, 0, @exemption / 4 + 1, $number, @exemption, $return, 0, 0, $trace);
  } @calls;
  # With io_uring a program uses files by no system call, and without it a program makes the calls.
  push @checks, $jump_if_equal, 0, 1, $io_uring_setup, $return, 0, 0, $fail_as_unknown if $sees_every_use;
  my $filter = pack '(S C C L)*',
    $load, 0, 0, $processor_at, $jump_if_equal, 1, 0, $host{audit}, $return, 0, 0, $allow,
    $load, 0, 0, $number_at, @checks, $return, 0, 0, $allow;
  my $program = pack 'S x6 P', length($filter) / 8, $filter;
  my ($set_no_new_privileges, $set_seccomp) = (38, 22);
  syscall $host{prctl}, $set_no_new_privileges, 1, 0, 0, 0;
  return syscall($host{prctl}, $set_seccomp, 2, $program, 0, 0) == 0 ? '' : "seccomp: $!";
}

# Runs the rest of this script in a child, and records how that ends.
sub supervise {
  pipe my $output, my $writer or die $!;
  my $child = fork // die $!;
  if ($child == 0) {
    open STDOUT, '>&', $writer if value 'marker';
    return;
  }
  close $writer;
  $SIG{$_} = sub { kill $_[0], $child } for 'TERM', 'HUP';
  # A terminal sends these two to the child as well.
  $SIG{$_} = -t STDIN ? 'IGNORE' : sub { kill $_[0], $child } for 'INT', 'QUIT';
  # The marker must follow all the output, also that of processes which outlive the child.
  if (value 'marker') { syswrite STDOUT, $_ while sysread $output, $_, 65536 }
  1 until waitpid($child, 0) == $child;
  record 'ended', $?;
  exit unless value 'marker';
  # Staying alive keeps the launcher from killing the processes that the command has left running.
  syswrite STDOUT, value 'marker';
  sleep while 1;
}

sub run {
  my ($request_file) = @_;
  open my $file, '<', $request_file or die $!;
  my @pairs = unpack 'x4 (N/a)*', do { local $/; <$file> };
  close $file;
  while (my ($key, $value) = splice @pairs, 0, 2) { push @{ $request{$key} }, $value }
  %host = %{ $HOSTS{ value 'host' } // {} };

  supervise if value 'supervises';
  open STDERR, '>&', STDOUT if value 'joinsOutput';
  my @command = list 'command';
  my @env = list 'env';
  # Node changes bytes that are not UTF-8, so its own arguments and environment are read from /proc.
  if (my $runner = value 'inheritsFrom') {
    @command[ 1 .. $#command ] = (read_words "/proc/$runner/cmdline")[ -$#command .. -1 ];
    @env = read_words "/proc/$runner/environ";
  }
  if (my $refusal = become_traced) {
    record 'untraced', $refusal;
    my @found = inspect $command[0];
    value 'mayGoUntraced' or exit 126;
    splice @command, 0, 1, emulator_words $found[0], $command[0] if list 'emulator' and is_guest @found;
  }
  %ENV = map { split /=/, $_, 2 } grep /=/, @env;
  exec { $command[0] } @command;
  record 'unstarted', "$!";
  exit 127;
}

require(__FILE__ =~ s/\.pl\z/-files.pl/r);

# launcher.pl loads this file once and calls `run` itself, which saves starting Perl for each test.
run @ARGV unless caller;
1;
