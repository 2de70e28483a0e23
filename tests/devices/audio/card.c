/* A sound card for the real libasound to load as a plug-in.
 *
 * It shares one file with the test: a few switches, then the air, which holds every sample at
 * the moment that it sounded. As a microphone, it hears that air a little later.
 */
#include <alsa/asoundlib.h>
#include <alsa/control_external.h>
#include <alsa/pcm_external.h>
#include <sys/eventfd.h>
#include <sys/mman.h>
#include <sys/stat.h>

struct room {
    int64_t now; /* 0 for the real clock */
    int64_t epoch, rate, largest_buffer, echo_frames;
    int64_t unplugged, stalled, underrun, starts, busy;
    int64_t delay_frames; /* between the buffer and the air, as on USB */
    int64_t decibels, muted, locked; /* the mixer: -60 to +4 dB, like a Pi's jack */
    int16_t air[];
};

struct card {
    snd_pcm_ioplug_t io;
    struct room *room;
    int64_t bytes, first, moved, position; /* `first` is the place in the air of frame 0 */
};

static int64_t frame_now(struct room *room) {
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    int64_t now = room->now ? room->now : t.tv_sec * 1000000000LL + t.tv_nsec;
    /* Nanoseconds times the rate would overflow within a week, and a soak lasts longer. */
    lldiv_t age = lldiv(now - room->epoch, 1000000000LL);
    return age.quot * room->rate + age.rem * room->rate / 1000000000LL;
}

static int16_t *air_at(struct card *card, int64_t frame) {
    static int16_t nowhere;
    int64_t frames = (card->bytes - sizeof(struct room)) / 2;
    nowhere = 0;
    return frame >= 0 && frame < frames ? &card->room->air[frame] : &nowhere;
}

static int prepare(snd_pcm_ioplug_t *io) {
    struct card *card = io->private_data;
    card->moved = card->position = card->room->underrun = 0;
    return card->room->unplugged ? -ENODEV : 0;
}

static int start(snd_pcm_ioplug_t *io) {
    struct card *card = io->private_data;
    if (!card->moved) card->first = frame_now(card->room);
    card->room->starts++;
    return 0;
}

static int stop(snd_pcm_ioplug_t *io) {
    struct card *card = io->private_data;
    if (io->stream == SND_PCM_STREAM_PLAYBACK)
        for (int64_t n = frame_now(card->room); n < card->first + card->moved; n++)
            *air_at(card, n + card->room->delay_frames) = 0;
    return 0;
}

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *io) {
    struct card *card = io->private_data;
    if (io->state != SND_PCM_STATE_RUNNING) return card->position;
    if (!card->room->stalled) card->position = frame_now(card->room) - card->first;
    int dry = io->stream == SND_PCM_STREAM_PLAYBACK && card->position >= card->moved;
    return dry || card->room->underrun || card->room->unplugged ? -EPIPE : card->position;
}

static snd_pcm_sframes_t transfer(snd_pcm_ioplug_t *io, const snd_pcm_channel_area_t *areas,
                                  snd_pcm_uframes_t offset, snd_pcm_uframes_t count) {
    struct card *card = io->private_data;
    int16_t *samples = (int16_t *)areas->addr + offset;
    if (io->state == SND_PCM_STATE_PREPARED && !card->moved) card->first = frame_now(card->room);
    for (snd_pcm_uframes_t n = 0; n < count; n++, card->moved++) {
        int64_t frame = card->first + card->moved;
        if (io->stream == SND_PCM_STREAM_PLAYBACK)
            *air_at(card, frame + card->room->delay_frames) = samples[n];
        else samples[n] = *air_at(card, frame - card->room->echo_frames);
    }
    return count;
}

static int delay(snd_pcm_ioplug_t *io, snd_pcm_sframes_t *frames) {
    struct card *card = io->private_data;
    *frames = card->moved - card->position + card->room->delay_frames;
    return 0;
}

static int let_go(snd_pcm_ioplug_t *io) {
    struct card *card = io->private_data;
    close(io->poll_fd);
    munmap(card->room, card->bytes);
    free(card);
    return 0;
}

static const snd_pcm_ioplug_callback_t callbacks = {
    .prepare = prepare, .start = start, .stop = stop,
    .pointer = pointer, .transfer = transfer, .delay = delay, .close = let_go,
};

static int enter(snd_config_t *conf, struct room **found, int64_t *bytes) {
    const char *path;
    snd_config_t *node;
    struct stat file;
    if (snd_config_search(conf, "file", &node) || snd_config_get_string(node, &path)) return -EINVAL;
    int fd = open(path, O_RDWR);
    if (fd < 0 || fstat(fd, &file)) return -errno;
    struct room *room = mmap(0, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);
    close(fd);
    if (room->unplugged) return munmap(room, file.st_size), -ENODEV;
    *found = room, *bytes = file.st_size;
    return 0;
}

SND_PCM_PLUGIN_DEFINE_FUNC(room) {
    struct room *room;
    int64_t bytes;
    int error = enter(conf, &room, &bytes);
    if (error) return error;
    snd_config_t *shared;
    if (room->busy && snd_config_search(conf, "shared", &shared)) return munmap(room, bytes), -EBUSY;

    struct card *card = calloc(1, sizeof *card);
    *card = (struct card){.room = room, .bytes = bytes};
    snd_pcm_ioplug_t *io = &card->io;
    *io = (snd_pcm_ioplug_t){
        .version = SND_PCM_IOPLUG_VERSION, .name = "room", .callback = &callbacks,
        .flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA | SND_PCM_IOPLUG_FLAG_MONOTONIC,
        .poll_fd = eventfd(0, EFD_CLOEXEC), .poll_events = POLLOUT, .private_data = card,
    };
    error = snd_pcm_ioplug_create(io, name, stream, mode);
    if (error) return error;
    unsigned access[] = {SND_PCM_ACCESS_RW_INTERLEAVED, SND_PCM_ACCESS_MMAP_INTERLEAVED};
    unsigned format = SND_PCM_FORMAT_S16_LE;
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_ACCESS, 2, access);
    snd_pcm_ioplug_set_param_list(io, SND_PCM_IOPLUG_HW_FORMAT, 1, &format);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_CHANNELS, 1, 1);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_RATE, room->rate, room->rate);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIODS, 2, 1024);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_PERIOD_BYTES, 64, 65536);
    snd_pcm_ioplug_set_param_minmax(io, SND_PCM_IOPLUG_HW_BUFFER_BYTES, 128, 2 * room->largest_buffer);
    *pcmp = io->pcm;
    return 0;
}
SND_PCM_PLUGIN_SYMBOL(room);

/* Its mixer. */

enum { VOLUME, SWITCH, CONTROLS, FAINTEST = -60, LOUDEST = 4 };
static const char *const names[] = {"PCM Playback Volume", "PCM Playback Switch"};
static const unsigned scale[] = {SND_CTL_TLVT_DB_SCALE, 2 * sizeof(unsigned), FAINTEST * 100, 100};

static int count_controls(snd_ctl_ext_t *mixer) { return CONTROLS; }

static int name_control(snd_ctl_ext_t *mixer, unsigned key, snd_ctl_elem_id_t *id) {
    snd_ctl_elem_id_set_interface(id, SND_CTL_ELEM_IFACE_MIXER);
    snd_ctl_elem_id_set_name(id, names[key]);
    return 0;
}

static snd_ctl_ext_key_t find_control(snd_ctl_ext_t *mixer, const snd_ctl_elem_id_t *id) {
    return strcmp(snd_ctl_elem_id_get_name(id), names[VOLUME]) ? SWITCH : VOLUME;
}

static int describe(snd_ctl_ext_t *mixer, snd_ctl_ext_key_t key, int *type, unsigned *access,
                    unsigned *count) {
    *type = key == VOLUME ? SND_CTL_ELEM_TYPE_INTEGER : SND_CTL_ELEM_TYPE_BOOLEAN;
    *access = SND_CTL_EXT_ACCESS_READWRITE | (key == VOLUME ? SND_CTL_EXT_ACCESS_TLV_READ : 0);
    *count = 1;
    return 0;
}

static int range(snd_ctl_ext_t *mixer, snd_ctl_ext_key_t key, long *least, long *most, long *step) {
    *least = 0, *most = LOUDEST - FAINTEST, *step = 1;
    return 0;
}

static int get(snd_ctl_ext_t *mixer, snd_ctl_ext_key_t key, long *value) {
    struct room *room = mixer->private_data;
    *value = key == VOLUME ? room->decibels - FAINTEST : !room->muted;
    return 0;
}

static int set(snd_ctl_ext_t *mixer, snd_ctl_ext_key_t key, long *value) {
    struct room *room = mixer->private_data;
    if (room->locked) return -EPERM;
    if (key == VOLUME) room->decibels = *value + FAINTEST;
    else room->muted = !*value;
    return 1;
}

static int no_event(snd_ctl_ext_t *mixer, snd_ctl_elem_id_t *id, unsigned *mask) { return -EAGAIN; }

static const snd_ctl_ext_callback_t mixer_callbacks = {
    .elem_count = count_controls, .elem_list = name_control, .find_elem = find_control,
    .get_attribute = describe, .get_integer_info = range, .read_integer = get,
    .write_integer = set, .read_event = no_event,
};

SND_CTL_PLUGIN_DEFINE_FUNC(knobs) {
    struct room *room;
    int64_t bytes;
    int error = enter(conf, &room, &bytes);
    if (error) return error;
    snd_ctl_ext_t *mixer = calloc(1, sizeof *mixer);
    *mixer = (snd_ctl_ext_t){
        .version = SND_CTL_EXT_VERSION, .poll_fd = -1, .callback = &mixer_callbacks,
        .private_data = room, .tlv.p = scale,
    };
    if ((error = snd_ctl_ext_create(mixer, name, mode))) return error;
    *handlep = mixer->handle;
    return 0;
}
SND_CTL_PLUGIN_SYMBOL(knobs);
