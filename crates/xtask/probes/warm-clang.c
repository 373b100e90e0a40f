// Preloaded into a reference clang, turns it into a server that forks once per command line.
// Loading clang's libraries costs several times more than compiling a probe, so this is what makes
// tens of thousands of questions affordable. Each child runs clang's own, unchanged `main`.
//
// Request: the number of words, then each word, all NUL-terminated. The first word is argv[0].
// Reply: "STATUS OUT_BYTES ERR_BYTES\n", then both outputs. STATUS is -1 after a signal.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TIMEOUT_SECONDS = 120 };

typedef int Main(int, char **, char **);
static Main *clang_main;

static char *read_word(void) {
  char *word = NULL;
  size_t capacity = 0;
  if (getdelim(&word, &capacity, 0, stdin) < 0) _exit(0);
  return word;
}

static void send_file(int file) {
  char buffer[1 << 16];
  lseek(file, 0, SEEK_SET);
  for (ssize_t count; (count = read(file, buffer, sizeof buffer)) > 0;) fwrite(buffer, 1, count, stdout);
  close(file);
}

// Runs after the child's own streams are flushed, and skips tearing down the libraries' globals.
static void leave(int status, void *unused) {
  fflush(NULL);
  _exit(status);
}

static int serve(int unused_count, char **unused_words, char **unused_environment) {
  unsetenv("LD_PRELOAD");
  for (;;) {
    char *count_text = read_word();
    int count = atoi(count_text);
    char **words = calloc(count + 1, sizeof *words);
    for (int i = 0; i < count; ++i) words[i] = read_word();

    int out = memfd_create("out", 0), err = memfd_create("err", 0), status;
    pid_t child = fork();
    if (child == 0) {
      dup2(open("/dev/null", O_RDONLY), 0);
      dup2(out, 1);
      dup2(err, 2);
      on_exit(leave, NULL);
      alarm(TIMEOUT_SECONDS);
      exit(clang_main(count, words, environ));
    }
    waitpid(child, &status, 0);
    printf("%d %ld %ld\n", WIFEXITED(status) ? WEXITSTATUS(status) : -1, lseek(out, 0, SEEK_END),
           lseek(err, 0, SEEK_END));
    send_file(out);
    send_file(err);
    fflush(stdout);

    for (int i = 0; i < count; ++i) free(words[i]);
    free(words);
    free(count_text);
  }
}

int __libc_start_main(Main *main, int count, char **words, void *init, void *fini, void *unload, void *stack) {
  int (*start)(Main *, int, char **, void *, void *, void *, void *) = dlsym(RTLD_NEXT, "__libc_start_main");
  clang_main = main;
  return start(serve, count, words, init, fini, unload, stack);
}
