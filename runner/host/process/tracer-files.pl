# The part of the tracer that follows a command's use of files and sockets. It either logs every use,
# for file-uses.ts to read, or stops the command before it changes anything outside some folders.
package Tracer;
use strict;

our (%host, @registers, $memory);

my ($O_WRITES, $O_RDWR, $O_CREAT, $O_EXCL, $O_TRUNC, $O_APPEND) = (3, 2, 0x40, 0x80, 0x200, 0x400);
my ($O_PATH, $O_TMPFILE, $AT_FDCWD, $AT_EMPTY_PATH) = (0x200000, 0x400000, -100, 0x1000);
my ($AF_UNIX, $AF_INET, $AF_INET6) = (1, 2, 10);

# Each row has a call's numbers on x86-64 and AArch64, and then what it does. In "write 0 1", the
# digits are the arguments that hold the folder's descriptor and the path. A dash means none.
my %CALLS = (
  open => [2, undef, 'open - 0'], openat => [257, 56, 'open 0 1'], openat2 => [437, 437, 'open2 0 1'],
  stat => [4, undef, 'look - 0'], lstat => [6, undef, 'look - 0'],
  newfstatat => [262, 79, 'look 0 1'], statx => [332, 291, 'look 0 1'],
  access => [21, undef, 'probe - 0'], faccessat => [269, 48, 'probe 0 1'],
  faccessat2 => [439, 439, 'probe 0 1'], chdir => [80, 49, 'probe - 0'],
  readlink => [89, undef, 'probe - 0'], readlinkat => [267, 78, 'probe 0 1'],
  creat => [85, undef, 'write - 0'], truncate => [76, 45, 'write - 0'],
  mkdir => [83, undef, 'create - 0'], mkdirat => [258, 34, 'create 0 1'],
  mknod => [133, undef, 'create - 0'], mknodat => [259, 33, 'create 0 1'],
  symlink => [88, undef, 'create - 1'], symlinkat => [266, 36, 'create 1 2'],
  link => [86, undef, 'read - 0', 'create - 1'], linkat => [265, 37, 'read 0 1', 'create 2 3'],
  rmdir => [84, undef, 'remove - 0'], unlink => [87, undef, 'remove - 0'],
  unlinkat => [263, 35, 'remove 0 1'],
  rename => [82, undef, 'read - 0', 'remove - 0', 'move - 1'],
  renameat => [264, 38, 'read 0 1', 'remove 0 1', 'move 2 3'],
  renameat2 => [316, 276, 'read 0 1', 'remove 0 1', 'move 2 3'],
  chmod => [90, undef, 'alter - 0'], fchmod => [91, 52, 'alter 0 -'], fchmodat => [268, 53, 'alter 0 1'],
  fchmodat2 => [452, 452, 'alter 0 1'], chown => [92, undef, 'alter - 0'], fchown => [93, 55, 'alter 0 -'],
  lchown => [94, undef, 'alter - 0'], fchownat => [260, 54, 'alter 0 1'],
  utime => [132, undef, 'alter - 0'], utimes => [235, undef, 'alter - 0'],
  futimesat => [261, undef, 'alter 0 1'], utimensat => [280, 88, 'alter 0 1'],
  setxattr => [188, 5, 'alter - 0'], lsetxattr => [189, 6, 'alter - 0'], fsetxattr => [190, 7, 'alter 0 -'],
  removexattr => [197, 14, 'alter - 0'], lremovexattr => [198, 15, 'alter - 0'],
  fremovexattr => [199, 16, 'alter 0 -'],
  connect => [42, 203, 'address 1'], sendto => [44, 206, 'address 4'],
  sendmsg => [46, 211, 'message 1'], sendmmsg => [307, 269, 'message 1'], bind => [49, 200, 'bind 1'],
  kill => [62, 129, 'signal 1'], tkill => [200, 130, 'signal 1'], tgkill => [234, 131, 'signal 2'],
  rt_sigqueueinfo => [129, 138, 'signal 1'], pidfd_send_signal => [424, 424, 'system'],
  shmget => [29, 194, 'system'], shmat => [30, 196, 'system'], shmctl => [31, 195, 'system'],
  semget => [64, 190, 'system'], semop => [65, 193, 'system'], semctl => [66, 191, 'system'],
  semtimedop => [220, 192, 'system'], msgget => [68, 186, 'system'], msgsnd => [69, 189, 'system'],
  msgrcv => [70, 188, 'system'], msgctl => [71, 187, 'system'], mq_open => [240, 180, 'system'],
  mq_unlink => [241, 181, 'system'], mount => [165, 40, 'system'], umount2 => [166, 39, 'system'],
);

# Where these two have AT_EMPTY_PATH, they only ask about a file that is open already.
my %FLAGS_ARGUMENT = (newfstatat => 3, statx => 2);

my $is_confined;

# The tables of calls are built as this file loads, which the launcher does once for many tests.
my (@call_numbered, @stops);
my %UNNEEDED = (
  confined => qr/^(?:look|probe)/,
  changes => qr/^(?:look|probe|address|message|bind|signal|system)/,
  all => qr/^(?:message|bind|signal|system)/,
);
for my $name (sort keys %CALLS) {
  my (undef, undef, @uses) = @{ $CALLS{$name} };
  for my $column (0, 1) {
    my $number = $CALLS{$name}[$column] // next;
    $call_numbered[$column]{$number} = [ $name, map [ split ' ' ], @uses ];
    push @{ $stops[$column]{$_} }, $_ eq 'changes' && $uses[0] =~ /^open . (\d)/
      ? [ $number, $1 + 1, $O_WRITES | $O_CREAT, 1 ]
      : [ $number, $FLAGS_ARGUMENT{$name} ? ($FLAGS_ARGUMENT{$name}, $AT_EMPTY_PATH, 0) : () ]
      for grep $uses[0] !~ $UNNEEDED{$_}, keys %UNNEEDED;
  }
}

# Returns the calls to stop at, in the form that `stop_at` takes.
sub file_calls {
  $is_confined = list 'confinedTo';
  return @{ $stops[ $host{column} ]{ $is_confined ? 'confined' : value 'logsUses' } };
}

sub argument { $registers[ $host{arguments}[ $_[0] ] ] }

# The absolute path that a call names. It is undefined if the tracee cannot be read.
sub path_in {
  my ($tid, $folder_at, $path_at) = @_;
  my $path = $path_at eq '-' || !argument($path_at) ? '' : read_string(argument $path_at) // return;
  return $path if substr($path, 0, 1) eq '/';
  my $folder = $folder_at eq '-' ? $AT_FDCWD : signed argument $folder_at;
  my $base = readlink reachable $tid, $folder, '';
  # The call fails if its descriptor is not open, and a pipe or a socket is no file.
  return '/dev/null' if ($base // '') !~ m{^/};
  return length $path ? "$base/$path" : $base;
}

sub uses_of_open {
  my ($flags) = @_;
  return 'probe' if $flags & ($O_PATH | $O_TMPFILE);
  return 'create' if $flags & $O_CREAT and $flags & $O_EXCL;
  return 'read' unless $flags & ($O_WRITES | $O_CREAT | $O_TRUNC);
  return 'write' if $flags & $O_TRUNC;
  return 'read', 'write' if ($flags & $O_WRITES) == $O_RDWR;
  return $flags & $O_APPEND ? 'append' : 'write';
}

# Returns a socket's path, "the network", or nothing for an address that reaches no other process.
sub peer_at {
  my ($tid, $address) = @_;
  $address or return;
  my $family = unpack 'S', peek $address;
  return 'the network' if $family == $AF_INET or $family == $AF_INET6;
  $family == $AF_UNIX or return;
  my $path = read_string($address + 2) or return 'another process';
  # The C library asks these services for the names of users, which changes nothing.
  return $path =~ m{^(?:/var)?/run/(?:nscd|systemd/userdb)/} ? () : reachable $tid, $AT_FDCWD, $path;
}

sub on_file_call {
  my ($tid, $number) = @_;
  my ($name, @uses) = @{ $call_numbered[ $host{column} ]{$number} };
  my $note = $is_confined ? \&check_use : \&log_use;
  $memory or return $note->($tid, 'unknown', 'a process that kit-rt cannot read');
  for (@uses) {
    my ($use, @at) = @$_;
    if ($use eq 'system') { $note->($tid, 'unknown', "the system call $name") }
    elsif ($use eq 'signal') { check_signal($tid, signed(argument 0), signed argument $at[0]) }
    elsif ($use =~ /^(?:address|message|bind)/) {
      my $address = argument $at[0];
      $address = unpack 'Q', peek $address if $use eq 'message';
      my $peer = peer_at $tid, $address or next;
      if ($use eq 'bind') { $note->($tid, 'create', $peer) if $peer =~ m{^/} }
      elsif ($peer !~ m{^/} or -S $peer) { $note->($tid, 'unknown', $peer) }
    }
    else {
      # With a path that cannot be read, the call fails.
      my $path = path_in($tid, @at) // next;
      my @done = $use eq 'open' ? uses_of_open argument $at[1] + 1
        : $use eq 'open2' ? uses_of_open unpack 'Q', peek argument 2 : $use;
      $note->($tid, $_, $path) for @done;
      replace_path($tid, $at[1], value 'cpuinfo') if $path eq '/proc/cpuinfo' and $use eq 'open' and value 'cpuinfo';
    }
  }
}

sub replace_path {
  my ($tid, $at, $path) = @_;
  my $address = ($registers[ $host{stack} ] - 257 - length $path) & ~15;
  poke $address, "$path\0" or return;
  $registers[ $host{arguments}[$at] ] = $address;
  set_registers $tid;
}

# The command's own process is task 0. Each of its children is a task, with all that it starts.
my ($use_log, $task_count, $path_count, %task_of, %task_led_by, %number_of_path, %has_logged);

sub start_logging_uses { open $use_log, '>>', value('log') . '.uses' or die $!; $task_of{ $_[0] } = 0 }

# A log with a gap would hide an input, so on a full disk the tracer dies, and the command with it.
sub log_entry {
  my $entry = pack 'a N N/a', @_;
  syswrite($use_log, $entry) == length $entry or kill 'KILL', $$;
}

sub task_of {
  my ($tid, $creator) = @_;
  return $task_of{$tid} if exists $task_of{$tid};
  # A new process can stop before its parent has reported the fork.
  my %status = read_status $tid or return 0;
  my $is_thread = $status{Tgid} != $tid;
  $creator //= $is_thread ? $status{Tgid} : $status{PPid};
  $task_of{$tid} = $task_of{$creator} // task_of($creator);
  $task_of{$tid} = $task_led_by{$tid} = ++$task_count unless $task_of{$tid} or $is_thread;
  return $task_of{$tid};
}

sub log_command {
  my ($tid, @words) = @_;
  my $task = task_of $tid;
  log_entry 'C', $task, join "\0", @words if $task_led_by{$tid} and !$has_logged{$task}{command}++;
}

sub log_end {
  my ($tid, $status) = @_;
  delete $task_of{$tid};
  my $task = delete $task_led_by{$tid} or return;
  log_entry 'F', $task, '' if $status;
  delete $has_logged{$task};
}

my %LETTERS = (probe => 'p', look => 'l', read => 'r', append => 'a', move => 'm');

sub log_use {
  my ($tid, $use, $path) = @_;
  my $task = $task_of{$tid} // task_of $tid;
  return log_entry 'U', $task, $path if $use eq 'unknown';
  return if $path =~ m{^/(?:proc|sys|dev(?!/shm/))(?:/|\z)};
  # These calls fail, and so only learn whether the file is there.
  $use = 'probe' if $use eq 'create' ? lstat $path : ($use eq 'remove' || $use eq 'alter') && !lstat $path;
  my $letter = $LETTERS{$use} // 'w';
  return if $has_logged{$task}{"$letter$path"}++;
  unless ($number_of_path{$path}) {
    $number_of_path{$path} = ++$path_count;
    log_entry lstat($path) ? 'P' : 'A', $path_count, $path;
  }
  log_entry $letter, $task, pack 'N', $number_of_path{$path};
}

sub is_inside { my ($path, @folders) = @_; grep { index("$path/", "$_/") == 0 } @folders }

# The files and folders that kit-rt will put back as they were, with all that is in them.
my @undoable;

sub make_undoable {
  my ($tid, $place) = @_;
  my $copy = lstat($place) ? value('log') . '.copy' . @undoable : '';
  return forbid($tid, "change $place") if $copy and system('/bin/cp', '-a', $place, $copy) != 0;
  push @undoable, $place;
  record 'changed', $place, $copy;
}

sub real_path {
  sysopen my $handle, $_[0], $O_PATH or return;
  return readlink '/proc/self/fd/' . fileno $handle;
}

# The tracer's death kills the rest of the command, and the kernel skips a killed thread's call.
sub forbid {
  my ($tid, $what) = @_;
  record 'forbidden', $what;
  kill 'KILL', $tid, $$;
}

sub check_signal {
  my ($tid, $target, $signal) = @_;
  return if $signal == 0 or $target == 0;
  my %status = read_status abs $target or return;
  forbid $tid, 'signal another process' if $status{TracerPid} != $$;
}

sub check_use {
  my ($tid, $use, $named) = @_;
  return forbid $tid, "use $named" if $use eq 'unknown';
  my $path = reachable $tid, $AT_FDCWD, $named;
  # Reading takes what is in a named pipe.
  return if $use eq 'probe' or $use eq 'read' and not -p $path;
  my $exists = lstat $path;
  return if $use eq 'create' ? $exists : $use =~ /^(?:remove|alter)/ && !$exists;
  my ($parent, $name) = $path =~ m{^(.*/)([^/]+)/*\z}s;
  my $folder = real_path($parent // '/') // return;
  my $place = "$folder/$name";
  # Writing goes through a symbolic link, and changes the file under each of its hard links.
  my $changes_content = $exists && $use !~ /^(?:remove|move)/;
  $place = real_path($path) // $named if $changes_content;
  my $may_be_elsewhere = $changes_content && (!-e $path || -f _ && (stat _)[3] > 1);
  return forbid $tid, "change $place" if $may_be_elsewhere;
  return if $place =~ m{^/dev/(?:null|zero|full|tty|ptmx|pts/\d+)\z|^/proc/\d+/|^/memfd:|^(?:pipe|socket):};
  return if is_inside $place, @undoable;
  my $is_temporary = $use eq 'create' && grep { $_ eq $folder } list 'temporaryFolder';
  return make_undoable $tid, $place if $is_temporary or is_inside $place, list 'restoredFolder';
  forbid $tid, "change $place" unless is_inside $place, list 'confinedTo';
}

1;
