# Runs a command that may read, compute and print, and nothing more. A seccomp filter kills it with
# SIGSYS at any other system call, before that call has an effect. Its children inherit the filter.
use strict;

my ($host, @command) = @ARGV;

# Each call has its number on x64 and then on arm64, which lacks some.
my %HARMLESS = qw(
  read 0,63  readv 19,65  pread 17,67  write 1,64  writev 20,66  lseek 8,62  close 3,57
  ftruncate 77,46  fcntl 72,25  ioctl 16,29  dup 32,23  dup2 33  dup3 292,24  pipe 22  pipe2 293,59
  eventfd2 290,19  memfd_create 319,279  socketpair 53,199  poll 7  ppoll 271,73  select 23
  pselect 270,72  stat 4  lstat 6  fstat 5,80  fstatat 262,79  statx 332,291  statfs 137,43
  fstatfs 138,44  access 21  faccessat 269,48  faccessat2 439,439  readlink 89  readlinkat 267,78
  getdents64 217,61  getcwd 79,17  chdir 80,49  fadvise 221,223  brk 12,214  mmap 9,222
  munmap 11,215  mremap 25,216  mprotect 10,226  madvise 28,233  msync 26,227  mincore 27,232
  sigaction 13,134  sigprocmask 14,135  sigreturn 15,139  sigsuspend 130,133  sigaltstack 131,132
  tgkill 234,131  clone 56,220  clone3 435,435  fork 57  vfork 58  execve 59,221  wait4 61,260
  exit 60,93  exit_group 231,94  futex 202,98  set_tid_address 218,96  set_robust_list 273,99
  rseq 334,293  membarrier 324,283  prctl 157,167  arch_prctl 158  sched_yield 24,124
  sched_getaffinity 204,123  nanosleep 35,101  clock_nanosleep 230,115  clock_gettime 228,113
  clock_getres 229,114  gettimeofday 96,169  time 201  times 100,153  getrusage 98,165  alarm 37
  setitimer 38,103  getrlimit 97,163  prlimit 302,261  getrandom 318,278  uname 63,160
  sysinfo 99,179  getpid 39,172  getppid 110,173  gettid 186,178  getpgrp 111  getuid 102,174
  geteuid 107,175  getgid 104,176  getegid 108,177
);
my %OTHERS = (audit => '3221225534,3221225655', open => '2', openat => '257,56', kill => '62,129');

sub refuse { kill 'SYS', $$; exit 126 }
my $column = { x64 => 0, arm64 => 1 }->{$host} // refuse;
sub number { (split /,/, $HARMLESS{ $_[0] } // $OTHERS{ $_[0] })[$column] // () }

my ($load, $if_equal, $if_any_bit, $return) = (0x20, 0x15, 0x45, 0x06);
my @allow = ($return, 0, 0, 0x7fff0000);
my @kill  = ($return, 0, 0, 0x80000000);
# O_WRONLY, O_RDWR, O_CREAT and O_TRUNC.
my $WRITES = 01103;

# Decides a call by a test of one argument: `@yes` if it holds, and otherwise `@no`.
sub by_argument {
  my ($call, $index, $test, $value, $yes, $no) = @_;
  map { $if_equal, 0, 4, $_, $load, 0, 0, 16 + 8 * $index, $test, 0, 1, $value, @$yes, @$no } number $call;
}

my $filter = pack '(S C C L)*',
  $load, 0, 0, 4, $if_equal, 1, 0, number('audit'), @kill, $load, 0, 0, 0,
  (map { $if_equal, 0, 1, $_, @allow } map { number $_ } keys %HARMLESS),
  by_argument('open',   1, $if_any_bit, $WRITES, \@kill,  \@allow),
  by_argument('openat', 2, $if_any_bit, $WRITES, \@kill,  \@allow),
  by_argument('kill',   0, $if_equal,   $$,      \@allow, \@kill),
  @kill;
my $program = pack 'S x6 P', length($filter) / 8, $filter;
my ($prctl, $set_no_new_privileges, $set_seccomp) = (0 + number('prctl'), 38, 22);
syscall $prctl, $set_no_new_privileges, 1, 0, 0, 0;
syscall($prctl, $set_seccomp, 2, $program, 0, 0) == 0 or refuse;
exec { $command[0] } @command or refuse;
