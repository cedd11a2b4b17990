// Passes the samples of one Qualcomm Sensor Core sensor to uprightd, which connects to standard input and output.
//
// It is a program of its own because libssc is under the GPL, needs GLib's main loop, and opens QRTR sockets,
// which the daemon may not. upright-ssc(8) describes the lines that pass.

#include <glib-unix.h>
#include <libqrtr-glib.h>
#include <libssc.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#define UNUSED G_GNUC_UNUSED

// How long the DSP may take to confirm that it has switched the sensor off.
#define CLOSE_TIMEOUT_SECONDS 3

struct kind {
    const char *name;
    void (*create)(GCancellable *, GAsyncReadyCallback, gpointer);
    SSCSensor *(*create_finish)(GAsyncResult *, GError **);
    gboolean (*open)(SSCSensor *, GError **);
    void (*close)(SSCSensor *);
    GCallback on_measurement;
};

static const struct kind *kind;
static gboolean wants_samples;
static SSCSensor *open_sensor;

// Writes one line. The text may come from firmware, so it is kept from holding a second.
static void reply(const char *word, const char *text) {
    g_autofree char *line = g_strndup(text ? text : "", 200);
    printf("%s %s\n", word, g_strdelimit(line, "\r\n", ' '));
}

static G_NORETURN void fail(const char *word, const char *text) {
    reply(word, text);
    exit(EXIT_FAILURE);
}

static void on_vector(UNUSED SSCSensor *sensor, gfloat x, gfloat y, gfloat z) {
    if (isfinite(x + y + z)) printf("sample %f %f %f\n", x, y, z);
}

static void on_number(UNUSED SSCSensor *sensor, gfloat number) {
    if (isfinite(number)) printf("sample %f\n", number);
}

static void on_boolean(UNUSED SSCSensor *sensor, gboolean is_near) {
    printf("sample %d\n", is_near != FALSE);
}

// libssc has functions of another type for each kind.
#define DEFINE_KIND(name, on_measurement) \
    static SSCSensor *finish_##name(GAsyncResult *result, GError **error) { \
        return (SSCSensor *)ssc_sensor_##name##_new_finish(result, error); \
    } \
    static gboolean open_##name(SSCSensor *sensor, GError **error) { \
        return ssc_sensor_##name##_open_sync((gpointer)sensor, NULL, error); \
    } \
    static void close_##name(SSCSensor *sensor) { \
        ssc_sensor_##name##_close_sync((gpointer)sensor, NULL, NULL); \
    } \
    static const struct kind name = { \
        #name, ssc_sensor_##name##_new, finish_##name, open_##name, close_##name, G_CALLBACK(on_measurement)}

DEFINE_KIND(accelerometer, on_vector);
DEFINE_KIND(light, on_number);
DEFINE_KIND(proximity, on_boolean);
DEFINE_KIND(compass, on_number);

static const struct kind *const kinds[] = {&accelerometer, &light, &proximity, &compass};

// Switches the sensor off, since the DSP would go on sampling it.
static G_NORETURN void stop(void) {
    if (open_sensor) {
        alarm(CLOSE_TIMEOUT_SECONDS);
        SSCSensor *sensor = g_steal_pointer(&open_sensor);
        kind->close(sensor);
        g_object_unref(sensor);
    }
    exit(EXIT_SUCCESS);
}

static gboolean on_hangup(UNUSED int descriptor, UNUSED GIOCondition condition, UNUSED gpointer data) {
    stop();
}

static gboolean on_signal(UNUSED gpointer data) {
    stop();
}

static void on_created(UNUSED GObject *source, GAsyncResult *result, UNUSED gpointer data) {
    GError *error = NULL;
    SSCSensor *sensor = kind->create_finish(result, &error);
    // libssc 0.4 sets no error for a sensor that the DSP does not list.
    if (!sensor && (!error || g_error_matches(error, ssc_sensor_error_quark(), SSC_SENSOR_ERROR_UNAVAILABLE))) {
        fail("absent", kind->name);
    }
    if (!sensor) fail("error", error->message);
    g_autofree char *name = NULL;
    g_object_get(sensor, SSC_SENSOR_NAME, &name, NULL);
    if (!wants_samples) {
        reply("name", name);
        g_object_unref(sensor);
        stop();
    }
    g_signal_connect(sensor, "measurement", kind->on_measurement, NULL);
    if (!kind->open(sensor, &error)) fail("error", error ? error->message : "the sensor cannot be switched on");
    open_sensor = sensor;
    // Only now, so that the daemon replaces a helper that hangs in switching the sensor on.
    reply("name", name);
}

// A DSP that restarts forgets its clients, and libssc does not notice. Which node is the DSP is private to
// libssc, so the loss of any ends this process, and the daemon starts another.
static void on_node_removed(void) {
    fail("error", "a coprocessor has stopped");
}

static void on_bus(UNUSED GObject *source, GAsyncResult *result, UNUSED gpointer data) {
    GError *error = NULL;
    QrtrBus *bus = qrtr_bus_new_finish(result, &error);
    if (!bus) fail("error", error->message);
    g_signal_connect(bus, QRTR_BUS_SIGNAL_NODE_REMOVED, on_node_removed, NULL);
    kind->create(NULL, on_created, NULL);
}

static void read_request(void) {
    char line[64], verb[16], name[16];
    if (!fgets(line, sizeof line, stdin)) exit(EXIT_SUCCESS);
    if (sscanf(line, "%15s %15s", verb, name) == 2) {
        wants_samples = g_str_equal(verb, "read");
        for (size_t index = 0; index < G_N_ELEMENTS(kinds); index++) {
            if (g_str_equal(name, kinds[index]->name)) kind = kinds[index];
        }
        if (kind && (wants_samples || g_str_equal(verb, "describe"))) return;
    }
    fail("error", "a request is \"describe\" or \"read\", then accelerometer, light, proximity or compass");
}

int main(int count, UNUSED char **arguments) {
    if (count > 1) {
        fputs("upright-ssc takes no arguments: systemd starts it for uprightd. See upright-ssc(8).\n", stderr);
        return 2;
    }
    setvbuf(stdout, NULL, _IOLBF, 0);
    signal(SIGPIPE, SIG_IGN);
    g_log_writer_default_set_use_stderr(TRUE);
    read_request();
    g_unix_fd_add(STDIN_FILENO, G_IO_IN | G_IO_HUP | G_IO_ERR, on_hangup, NULL);
    g_unix_signal_add(SIGTERM, on_signal, NULL);
    g_unix_signal_add(SIGINT, on_signal, NULL);
    qrtr_bus_new(0, NULL, on_bus, NULL);
    g_main_loop_run(g_main_loop_new(NULL, FALSE));
}
