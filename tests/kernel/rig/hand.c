// Works the simulated buttons on time, whatever the program under test is doing.
// Each line of input is "AT_NS close GPIO", "AT_NS open GPIO", "AT_NS freeze PID" or "AT_NS thaw PID", in order of
// time on CLOCK_MONOTONIC. Each is printed again once it is done, with the time at which it really began, and then how
// long it took. The edge came somewhere within that, and a timer's tick can stretch it to tens of microseconds.
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>
#include <unistd.h>

#define SECOND 1000000000L
#define GPIOS 28
#define LATE 300000L
#define BREATH 150000L

int main(void) {
    int pulls[GPIOS];
    for (int gpio = 0; gpio < GPIOS; gpio++) {
        char path[100];
        snprintf(path, sizeof path, "/sys/bus/gpio/devices/gpiochip1/sim_gpio%d/pull", gpio);
        if ((pulls[gpio] = open(path, O_WRONLY)) < 0) err(1, "%s", path);
    }
    // Above the kernel's interrupt threads at 50, so that edges planned for one instant merge, as quick bounce does.
    if (sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){.sched_priority = 60})) err(1, "priority");
    setlinebuf(stdout);

    long at_ns, planned_ns = 0, done_ns = 0;
    char verb[8];
    int target;
    while (scanf("%ld %7s %d", &at_ns, verb, &target) == 3) {
        // Held up, it must not hurry through its backlog: the interrupt threads could not run, so it would merge edges
        // that were planned apart, and the kernel would overwrite a first stamp.
        long gap_ns = at_ns - planned_ns, due_ns = at_ns;
        if (done_ns - planned_ns > LATE) due_ns = MAX(at_ns, done_ns + MIN(gap_ns, BREATH));
        struct timespec time = {due_ns / SECOND, due_ns % SECOND};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
        clock_gettime(CLOCK_MONOTONIC, &time);
        if (!strcmp(verb, "freeze") || !strcmp(verb, "thaw")) {
            if (kill(target, verb[0] == 'f' ? SIGSTOP : SIGCONT)) err(1, "%s", verb);
        } else {
            const char *pull = !strcmp(verb, "close") ? "pull-down" : "pull-up";
            if (target < 0 || target >= GPIOS || pwrite(pulls[target], pull, strlen(pull), 0) < 0) err(1, "%s", verb);
        }
        planned_ns = at_ns, done_ns = time.tv_sec * SECOND + time.tv_nsec;
        clock_gettime(CLOCK_MONOTONIC, &time);
        printf("%ld %s %d %ld\n", done_ns, verb, target, time.tv_sec * SECOND + time.tv_nsec - done_ns);
    }
}
