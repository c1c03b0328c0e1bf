struct @name@_device {
    host host;
@packing state@};

@name@_device *@name@_open(const char *name, int is_timed) {
    @name@_device *device = calloc(1, sizeof *device);
    if (!device) abort();
    host_state *state = &device->host.state;
    state->is_timed = is_timed;
    host_find(&device->host, name);
    state->schedule = @choice@;
    host_build(&device->host, &@schedules@[state->schedule - 1]);
    return device;
}

void @name@_close(@name@_device *device) {
    if (device) host_close(&device->host);
    free(device);
}

const char *@name@_error(const @name@_device *device) { return host_failed(&device->host) ? device->host.state.error : NULL; }
const char *@name@_device_name(const @name@_device *device) { return device->host.state.name; }
double @name@_seconds(const @name@_device *device) { return device->host.state.seconds; }
@further functions@
int @name@_run(@declarations with device@) {
    host_begin(&@device@->host);
@run@    return host_end(&@device@->host);
}

void @nest@(@declarations@) {
    static pthread_mutex_t @lock@ = PTHREAD_MUTEX_INITIALIZER;
    static @name@_device *@device@;
    pthread_mutex_lock(&@lock@);
    if (!@device@) @device@ = @name@_open(NULL, 0);
    if (@name@_run(@names with device@) != 0) {
        fprintf(stderr, "@name@: %s\n", @name@_error(@device@));
        abort();
    }
    pthread_mutex_unlock(&@lock@);
}
