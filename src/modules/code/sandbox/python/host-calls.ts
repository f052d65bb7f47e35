// Which of the interpreter's imports still work once guest code runs. The rest include the bridge to
// JavaScript, libffi and dynamic loading.
import type { Budget } from "../guest.ts";
import type { HostCall } from "./interpreter.ts";

const names = (list: string, prefix = ""): string[] => list.split(/\s+/).map((name) => prefix + name);

const FILES = `chdir chmod dup dup3 faccessat fchdir fchmod fchmodat2 fcntl64 fdatasync fstat64 ftruncate64
  getcwd getdents64 getuid32_js ioctl lstat64 mkdirat newfstatat openat readlinkat renameat rmdir stat64
  statfs64 symlinkat truncate64 umask_js unlinkat utimensat`;

const ALLOWED = new Set([
  ...names(FILES, "__syscall_"),
  ...names("close fdstat_get pread pwrite read seek sync write", "fd_"),
  ...names("_try_fcntl64 environ_get environ_sizes_get random_get"),
  ...names("clock_res_get clock_time_get emscripten_date_now emscripten_get_now"),
  ...names("_gmtime_js _localtime_js _mktime_js _timegm_js _tzset_js"),
  ...names("emscripten_get_heap_max emscripten_resize_heap"),
]);

const [EACCES, ENOSYS, EAI_FAIL] = [-2, -52, -4];

/** These fail as they would on a locked-down machine, so that the program gets an exception and a traceback. */
const ANSWERS = new Map<string, number | null>([
  ["__syscall_socket", EACCES],
  ["getaddrinfo", EAI_FAIL],
  ...names("_emscripten_system _mmap_js _setitimer_js").map((name) => [name, ENOSYS] as const),
  ...names("fchown32 fchownat pipe poll", "__syscall_").map((name) => [name, ENOSYS] as const),
  ["_maybe_poll_async", null],
  ["_Py_CheckEmscriptenSignals_Helper", 0],
]);

/** About as long as a call into JavaScript takes, in units of fuel. */
const CALL_COST = 1000;

export function restrict(name: string, call: HostCall, budget: Budget): HostCall {
  const answer = ANSWERS.get(name);
  if (answer !== undefined) return () => answer;
  if (name === "exit" || name === "proc_exit")
    return () => budget.stop("The code ended abruptly. Use sys.exit.");
  if (!ALLOWED.has(name))
    return () => budget.stop(`The code needs something that the sandbox does not offer (${name}).`);
  return (...args) => {
    budget.burn(CALL_COST);
    return call(...args);
  };
}
