# Runs a command, and notes which files in some folders are opened for reading while it runs.
# Node's own watcher sees only changes. reads.ts writes the list of folders and reads the answer.
use strict;

my ($list, $init, $add_watch, @command) = @ARGV;
my ($CLOSED_UNWRITTEN, $QUEUE_OVERFLOWED, $NONBLOCKING_AND_CLOEXEC) = (0x10, 0x4000, 0x80800);

open my $file, '<', $list or die $!;
my $descriptor = syscall 0 + $init, $NONBLOCKING_AND_CLOEXEC;
my %folders;
for my $folder (split /\0/, do { local $/; <$file> }) {
  my $watch = syscall 0 + $add_watch, $descriptor, $folder, $CLOSED_UNWRITTEN;
  $folders{$watch} = $folder if $watch >= 0;
}
open my $events, '<&=', $descriptor if %folders;

# This empty handler lets the command's exit cut the sleep below short.
$SIG{CHLD} = sub { };
my $child = fork // die $!;
exec { $command[0] } @command or exit 127 if $child == 0;

my (%was_read, $has_lost_events);
sub drain {
  while (%folders and sysread $events, my $bytes, 65536) {
    my @fields = unpack '(l L x4 L/a)*', $bytes;
    while (my ($watch, $mask, $name) = splice @fields, 0, 3) {
      $has_lost_events = 1 if $mask & $QUEUE_OVERFLOWED;
      $was_read{ join '/', $folders{$watch}, grep length, unpack 'Z*', $name } = 1;
    }
  }
}

until (waitpid $child, 1) {
  drain;
  select undef, undef, undef, 0.02;
}
my $status = $?;
drain;

open my $answer, '>', "$list.answer" or die $!;
print $answer join("\0", $has_lost_events ? () : values %folders), "\0\0", join "\0", keys %was_read;
close $answer;
kill $status & 0x7f, $$ if $status & 0x7f;
exit $status >> 8;
