#include "client-sample/play/ui/status.h"

#include <math.h>
#include <string.h>

enum { MESSAGE_BYTES = 1536 };

static void draw_berry(const Ui *ui, Point ground, bool bouncing)
{
    Canvas *canvas = ui->canvas;
    float lift = bouncing ? 26 * (float)fabs(sin(ui->now * 3.5)) : 0;
    Point at = {ground.x, ground.y - 24 - lift};
    canvas_line(canvas, (Point){at.x + 4, at.y - 25}, (Point){at.x + 16, at.y - 33}, 11, LEAF);
    canvas_circle(canvas, at, 27, INK);
    canvas_circle(canvas, at, 24, BERRY);
    canvas_circle(canvas, (Point){at.x - 11, at.y - 12}, 4, color_shade(BERRY, 0.6f));
    for (int side = -1; side <= 1; side += 2)
        canvas_ellipse(canvas, (Point){at.x + 8 * (float)side, at.y + 2}, 3, bouncing ? 5 : 1.5f,
                       INK);
}

static void draw_backdrop(const Ui *ui)
{
    Canvas *canvas = ui->canvas;
    float width = canvas_width(canvas), height = canvas_height(canvas);
    canvas_gradient(canvas, (Rect){0, 0, width, height}, color_rgb(0x7cc4ee), color_rgb(0xfdeec9));
    canvas_ellipse(canvas, (Point){width * 0.8f, height + 30}, width * 0.5f, 190,
                   color_rgb(0x9bd07c));
    canvas_ellipse(canvas, (Point){width * 0.2f, height + 50}, width * 0.6f, 170,
                   color_rgb(0x6fb862));
    canvas_text(canvas, (Point){width / 2, height / 2 - 200}, "Springberry",
                (TextStyle){54, PAPER, TEXT_CENTRE, BERRY});
}

/* `field` may be NULL. */
static void draw_message(const Ui *ui, const char *title, const char *text, const Field *field,
                         const Hint *hints, size_t hint_count)
{
    TextStyle style = {.size = 16, .align = TEXT_CENTRE};
    Rect body = {.w = 560, .h = 180};
    float height = ui_paragraph(ui, body, text, style) + (field ? 176 : 124);
    Rect card = ui_centred(ui, body.w + 56, height);
    card.y = canvas_height(ui->canvas) / 2 - 66;
    float middle = card.x + card.w / 2;
    draw_berry(ui, (Point){middle, card.y - 3}, sb_state(ui->client) != SB_STATE_CLOSED);
    ui_card(ui, card, PAPER, INK);
    canvas_text(ui->canvas, (Point){middle, card.y + 34}, title,
                (TextStyle){.size = 24, .color = BERRY, .align = TEXT_CENTRE});
    style.color = INK;
    ui_paragraph(ui, (Rect){card.x + 28, card.y + 62, body.w, body.h}, text, style);
    if (field)
        field_draw(field, ui, (Rect){middle - 220, card.y + card.h - 97, 440, 30},
                   color_rgb(0xffffff), "Type it, or paste with Ctrl+V");
    ui_hints(ui, (Point){middle, card.y + card.h - 28}, hints, hint_count, FAINT_INK);
}

static const Hint QUIT = {"Esc", "B", "Quit"};

void status_draw_connecting(const Ui *ui, const Login *login)
{
    char text[MESSAGE_BYTES];
    const char *scheme_end = strstr(login->options->connect, "://");
    const char *server = scheme_end ? scheme_end + strlen("://") : login->options->connect;
    SDL_snprintf(text, sizeof text, "Joining “%s” at %.*s as %s.", login->options->session,
                 (int)strcspn(server, "/#"), server, login->name);
    draw_backdrop(ui);
    draw_message(ui, "Connecting…", text, NULL, &QUIT, 1);
}

/* The library's and the server's texts are phrases; this makes a sentence of one. */
static void explain(char text[MESSAGE_BYTES], const Login *login, const char *advice)
{
    size_t length = strlen(login->explanation);
    bool needs_stop = length > 0 && login->explanation[length - 1] != '.';
    SDL_snprintf(text, MESSAGE_BYTES, "%s%s\n%s", login->explanation, needs_stop ? "." : "",
                 advice);
    if (text[0] >= 'a' && text[0] <= 'z')
        text[0] = (char)SDL_toupper(text[0]);
}

void status_draw_password(const Ui *ui, const Login *login, const Field *password)
{
    char text[MESSAGE_BYTES];
    Lock lock = login_wanted_lock(login);
    /* The server's would be tried on the session too, which is no mistake of the player's. */
    if (lock == LOCK_SESSION && !*login->typed[lock])
        SDL_snprintf(text, sizeof text, "“%s” has a password of its own.", login->options->session);
    else
        explain(text, login, "");
    const Hint hints[] = {{"Enter", "A", "Join"}, QUIT};
    draw_backdrop(ui);
    draw_message(ui, lock == LOCK_SERVER ? "The server's password" : "The session's password", text,
                 password, hints, SDL_arraysize(hints));
}

typedef struct Ending {
    const char *reason; /* the code of the event that ended the connection */
    const char *title, *advice;
} Ending;

static const Ending ENDINGS[] = {
    {"unreachable", "No server found", "Start one with deploy/run.sh, or name one with --connect."},
    {"cannot_connect", "Cannot connect", "Check the invite, or the address after --connect."},
    {"untrusted", "Cannot trust this server", ""},
    {"replaced", "Playing in another window", ""},
    {"name_taken", "The server said no",
     "Pick another with --name, or prove it yours with --identity."},
};

static Ending ending_of(const Login *login)
{
    if (login->options->damaged_invite)
        return (Ending){.title = "The invite is cut off or damaged", .advice = ""};
    for (size_t i = 0; i < SDL_arraysize(ENDINGS); i++)
        if (strcmp(login->reason, ENDINGS[i].reason) == 0)
            return ENDINGS[i];
    bool refused = login->ending == SB_EVENT_REFUSED;
    return (Ending){.title = refused ? "The server said no" : "Disconnected", .advice = ""};
}

const char *status_closed_title(const Login *login)
{
    return ending_of(login).title;
}

void status_draw_closed(const Ui *ui, const Login *login)
{
    char text[MESSAGE_BYTES];
    if (strcmp(login->reason, "replaced") == 0)
        SDL_snprintf(text, sizeof text,
                     "%s has joined from somewhere else. For two players, give each window a name "
                     "of its own:\nspringberry-play --name NAME",
                     login->name);
    else
        explain(text, login, ending_of(login).advice);
    char rename[LOGIN_NAME_BYTES + 16];
    SDL_snprintf(rename, sizeof rename, "Join as %s", login->next_name);
    const Hint hints[] = {{"Enter", "A", "Try again"}, QUIT, {"Tab", "Start", rename}};
    const char *title = status_closed_title(login);
    draw_backdrop(ui);
    if (login->options->damaged_invite) /* trying again cannot help */
        draw_message(ui, title, text, NULL, &QUIT, 1);
    else
        draw_message(ui, title, text, NULL, hints, login_needs_another_name(login) ? 3 : 2);
}

void status_draw_reconnecting(const Ui *ui, const Login *login)
{
    char text[MESSAGE_BYTES];
    explain(text, login, "Play goes on by itself once the server answers.");
    ui_dim(ui, 0.6f);
    draw_message(ui, "Reconnecting…", text, NULL, &QUIT, 1);
}
