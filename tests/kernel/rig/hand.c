// Works the simulated buttons on time, whatever the program under test is doing.
// Each line of input is "AT_NS close GPIO", "AT_NS open GPIO", "AT_NS freeze PID" or "AT_NS thaw PID", in order of
// time on CLOCK_MONOTONIC. Each is printed again once it is done, with the time at which it really was.
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define SECOND 1000000000L
#define GPIOS 28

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

    long at_ns;
    char verb[8];
    int target;
    while (scanf("%ld %7s %d", &at_ns, verb, &target) == 3) {
        struct timespec time = {at_ns / SECOND, at_ns % SECOND};
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, NULL);
        clock_gettime(CLOCK_MONOTONIC, &time);
        if (!strcmp(verb, "freeze") || !strcmp(verb, "thaw")) {
            if (kill(target, verb[0] == 'f' ? SIGSTOP : SIGCONT)) err(1, "%s", verb);
        } else {
            const char *pull = !strcmp(verb, "close") ? "pull-down" : "pull-up";
            if (target < 0 || target >= GPIOS || pwrite(pulls[target], pull, strlen(pull), 0) < 0) err(1, "%s", verb);
        }
        printf("%ld %s %d\n", time.tv_sec * SECOND + time.tv_nsec, verb, target);
    }
}
