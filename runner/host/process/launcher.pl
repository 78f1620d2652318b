# Runs one command after another for launcher.ts, each as the leader of a process group.
# A request is a list of length-prefixed strings. An answer is a letter and one such string.
use strict;

$| = 1;

sub answer { print pack 'a N/a', @_ }

# Up to this descriptor, a handle keeps its number when it is opened again, and survives exec.
$^F = 3;
open my $record, '<', '/dev/null' or die $!;
fileno $record == 3 or die 'descriptor 3 is taken';

# These empty handlers let a child's exit interrupt select, and keep SIGPIPE from killing this
# process before it has cleaned up when kit-rt dies.
$SIG{CHLD} = $SIG{PIPE} = sub { };

my ($prctl, $clock_gettime) = map { 0 + $_ } splice @ARGV;

# Orphans of a case become children of this process, even those that have left its group.
my $set_child_subreaper = 36;
syscall $prctl, $set_child_subreaper, 1, 0, 0, 0 if $prctl;

# Commands are timed here, because kit-rt may be busy or suspended while they run.
sub milliseconds {
  my ($monotonic, $time) = (1, pack 'l!2', 0, 0);
  syscall($clock_gettime, $monotonic, $time) == 0 or die $!;
  my ($seconds, $nanoseconds) = unpack 'l!2', $time;
  return $seconds * 1e3 + $nanoseconds / 1e6;
}

sub children {
  # Most kernels list the children, which is far quicker than a search of every process.
  if (open my $list, '<', "/proc/$$/task/$$/children") {
    my @listed = split ' ', <$list> // '';
    return @listed if @listed;
  }
  opendir my $processes, '/proc' or return;
  grep {
    my $stat;
    open $stat, '<', "/proc/$_/stat" and do { local $/; <$stat> } =~ /^.*\) \S (\d+)/s and $1 == $$
  } grep /^\d+$/, readdir $processes;
}

# A killed orphan's children are adopted by this process in turn, so this repeats until none is
# left.
sub end_orphans {
  until ((my $ended = waitpid -1, 1) < 0) {
    next if $ended;
    kill 'KILL', children() or last;
    waitpid -1, 0;
  }
}

# With requests waiting in the buffer of STDIN, Perl would move a command's input past its start.
open my $requests, '<&', \*STDIN or die $!;

my $tracer = $0 =~ s/launcher\.pl\z/tracer.pl/r;

sub exec_command {
  my ($pipes, $out, $err, $cwd, $input, $record_file, $variables, @words) = @_;
  open my $runner, '>&', STDOUT;
  # The child reports its own id, since the case could stop the launcher before it had done so.
  setpgrp;
  syswrite $runner, pack 'a N/a', 'p', $$;
  my @env = splice @words, 0, 2 * $variables;
  while (my ($name, $value) = splice @env, 0, 2) { $ENV{$name} = $value }
  chdir $cwd
    and open(STDIN, '<', $input)
    and open(STDOUT, '>&', $out)
    and open(STDERR, '>&', $err)
    and open($record, '+<', $record_file)
    and $words[1] eq $tracer ? trace($words[2], $requests, $runner, $out, $err, values %$pipes) : exec { $words[0] } @words;
  syswrite $runner, pack 'a N/a', 'f', "$!";
  exit 1;
}

# Does what starting tracer.pl would do, in a process that has it loaded already.
sub trace {
  my ($request_file, @own_handles) = @_;
  close $_ for @own_handles;
  $SIG{CHLD} = $SIG{PIPE} = 'DEFAULT';
  Tracer::run($request_file);
}

# Forwards any output that is ready within the given time. Returns false if there was none.
sub relay {
  my ($pipes, $seconds) = @_;
  my $ready = '';
  vec($ready, fileno $_, 1) = 1 for values %$pipes;
  select($ready, undef, undef, $seconds) > 0 or return 0;
  for my $letter (grep { vec $ready, fileno $pipes->{$_}, 1 } keys %$pipes) {
    my $size = sysread $pipes->{$letter}, my $bytes, 65536;
    if ($size) { answer $letter, $bytes }
    elsif (defined $size) { delete $pipes->{$letter} }
  }
  return 1;
}

my $runner_id = getppid;
while (read $requests, my $size, 4) {
  read $requests, my $request, unpack 'N', $size;
  # A request may still wait when kit-rt dies.
  getppid == $runner_id or last;
  my %pipes;
  pipe $pipes{o}, my $out or die $!;
  pipe $pipes{e}, my $err or die $!;
  my ($waits_for_output, @details) = unpack '(N/a)*', $request;
  require $tracer if grep { $_ eq $tracer } @details;
  # The child sends kit-rt its id before it runs the command. Wait here until there is room for that,
  # or a busy kit-rt would use up the command's time.
  vec(my $to_runner = '', fileno STDOUT, 1) = 1;
  select undef, $to_runner, undef, undef;
  my $started_at = $clock_gettime && milliseconds;
  my $pid = fork // die $!;
  exec_command \%pipes, $out, $err, @details if $pid == 0;
  close $_ for $out, $err;

  # A fork of the child may hold the pipes open, so until they close the wait must not block.
  until ((my $ended = waitpid -1, %pipes ? 1 : 0) == $pid) {
    relay \%pipes, 0.05 unless $ended;
    # The watchdog does not know of a command that started just as kit-rt was killed.
    kill 'KILL', $pid if getppid != $runner_id;
  }
  my $status = $?;
  relay \%pipes, 1 while $waits_for_output and %pipes and getppid == $runner_id;
  my $duration = $clock_gettime ? milliseconds() - $started_at : '';
  kill 'KILL', -$pid;
  end_orphans;
  # Drain the pipes. 32 reads empty the largest pipe, and the limit ends the loop even if a process
  # that could not be killed goes on writing.
  for (1 .. 32) { relay \%pipes, 0 or last }
  answer 'x', "$status $duration";
}
