/* Cuts source text into lexemes. No byte is an error here, as it may lie in a block that is skipped. */
#include "glsl/preprocessor/state.h"

static const struct {
    char text[4];
    uint16_t kind;
} long_punctuators[] = {
    {"<<=", TOKEN_SHIFT_LEFT_ASSIGN},
    {">>=", TOKEN_SHIFT_RIGHT_ASSIGN},
    {"++", TOKEN_INCREMENT},
    {"--", TOKEN_DECREMENT},
    {"<<", TOKEN_SHIFT_LEFT},
    {">>", TOKEN_SHIFT_RIGHT},
    {"<=", TOKEN_LESS_EQUAL},
    {">=", TOKEN_GREATER_EQUAL},
    {"==", TOKEN_EQUAL},
    {"!=", TOKEN_NOT_EQUAL},
    {"&&", TOKEN_AND},
    {"||", TOKEN_OR},
    {"^^", TOKEN_XOR},
    {"+=", TOKEN_ADD_ASSIGN},
    {"-=", TOKEN_SUBTRACT_ASSIGN},
    {"*=", TOKEN_MULTIPLY_ASSIGN},
    {"/=", TOKEN_DIVIDE_ASSIGN},
    {"%=", TOKEN_MODULO_ASSIGN},
    {"&=", TOKEN_AND_ASSIGN},
    {"|=", TOKEN_OR_ASSIGN},
    {"^=", TOKEN_XOR_ASSIGN},
    {"##", LEXEME_PASTE},
};

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static bool is_name_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(c);
}

static bool is_line_ending(char c)
{
    return c == '\n' || c == '\r';
}

static bool starts_with(const char *text, const char *end, const char *prefix)
{
    return (size_t)(end - text) >= strlen(prefix) && !memcmp(text, prefix, strlen(prefix));
}

unsigned lexer_line_ending(const char *text, const char *end)
{
    if (text == end || !is_line_ending(text[0]))
        return 0;
    return text + 1 < end && is_line_ending(text[1]) && text[1] != text[0] ? 2 : 1;
}

typedef enum CommentState { CODE, AFTER_SLASH, LINE_COMMENT, BLOCK_COMMENT, AFTER_STAR } CommentState;

static CommentState comment_state_after(CommentState state, char c)
{
    if (state == LINE_COMMENT)
        return is_line_ending(c) ? CODE : LINE_COMMENT;
    if (state == AFTER_STAR && c == '/')
        return CODE;
    if (state == BLOCK_COMMENT || state == AFTER_STAR)
        return c == '*' ? AFTER_STAR : BLOCK_COMMENT;
    if (state == AFTER_SLASH)
        return c == '/' ? LINE_COMMENT : c == '*' ? BLOCK_COMMENT : CODE;
    return c == '/' ? AFTER_SLASH : CODE;
}

/* Only GLSL 4.20 has continued lines, but shaders of every version use them. A comment that comes before
 * `comments_from` in the joined text is left alone, as the older versions say: its backslash may end a
 * Windows path, or be half of a Shift JIS character. */
static void join_continued_lines(Preprocessor *pp, uint32_t comments_from)
{
    char *copy = arena_reserve(pp->arena, pp->source_length);
    uint32_t length = 0;
    CommentState state = CODE;
    for (uint32_t at = 0; at < pp->source_length;) {
        char c = pp->source[at++];
        unsigned ending = lexer_line_ending(pp->source + at, pp->source + pp->source_length);
        if (c == '\\' && ending && (state == CODE || state == AFTER_SLASH || length >= comments_from)) {
            at += ending;
            ARRAY_PUSH(pp->arena, pp->lexer.splices, (Splice){length, at - length});
        } else {
            copy[length++] = c;
            state = comment_state_after(state, c);
        }
    }
    pp->lexer.text = copy;
    pp->lexer.end = copy + length;
}

void lexer_start(Preprocessor *pp)
{
    pp->lexer = (Lexer){.text = pp->source, .end = pp->source + pp->source_length, .at_line_start = true};
    if (memchr(pp->source, '\\', pp->source_length))
        join_continued_lines(pp, UINT32_MAX);
    pp->lexer.next = pp->lexer.text;
}

void lexer_continue_comments(Preprocessor *pp)
{
    Lexer *lexer = &pp->lexer;
    if (lexer->text == pp->source || lexer->continues_comments)
        return;
    uint32_t position = (uint32_t)(lexer->next - lexer->text);
    lexer->continues_comments = true;
    lexer->splices.count = 0;
    join_continued_lines(pp, position);
    lexer->next = lexer->text + position;
}

static Location current_location(Lexer *lexer)
{
    uint32_t position = (uint32_t)(lexer->next - lexer->text);
    const Splice *splices = lexer->splices.items;
    while (lexer->splices_passed < lexer->splices.count &&
           splices[lexer->splices_passed].position <= position)
        lexer->splices_passed++;
    return position + (lexer->splices_passed ? splices[lexer->splices_passed - 1].removed : 0);
}

static const char *skip_while(const char *text, const char *end, bool (*belongs)(char))
{
    while (text < end && belongs(*text))
        text++;
    return text;
}

/* Takes in any letters that follow, so that a bad suffix is reported with its number. */
static const char *skip_number(const char *text, const char *end)
{
    text = skip_while(text, end, is_digit);
    if (text < end && *text == '.')
        text = skip_while(text + 1, end, is_digit);
    if (end - text > 2 && (text[0] == 'e' || text[0] == 'E') && (text[1] == '+' || text[1] == '-'))
        text += 2;
    return skip_while(text, end, is_name_character);
}

static Lexeme scan_punctuator(const char *text, const char *end)
{
    bool may_be_long = text + 1 < end && (text[1] == '=' || text[1] == text[0]);
    for (size_t i = 0; may_be_long && i < COUNT(long_punctuators); i++) {
        const char *spelling = long_punctuators[i].text;
        if (spelling[0] == text[0] && starts_with(text, end, spelling))
            return (Lexeme){.text = text, .length = strlen(spelling), .kind = long_punctuators[i].kind};
    }
    bool is_valid = *text && strchr("();,.=*+-/[]{}<>!?:&|^~%#", *text);
    return (Lexeme){.text = text, .length = 1, .kind = is_valid ? (uint16_t)*text : LEXEME_INVALID};
}

Lexeme lexer_scan(const char *text, const char *end)
{
    if (is_digit(*text) || (*text == '.' && text + 1 < end && is_digit(text[1])))
        return (Lexeme){.text = text, .length = skip_number(text, end) - text, .kind = LEXEME_NUMBER};
    const char *name_end = skip_while(text, end, is_name_character);
    if (name_end > text)
        return (Lexeme){.text = text, .length = name_end - text, .kind = TOKEN_NAME};
    return scan_punctuator(text, end);
}

static void skip_block_comment(Preprocessor *pp)
{
    Lexer *lexer = &pp->lexer;
    const char *close = memmem(lexer->next + 2, (size_t)(lexer->end - lexer->next - 2), "*/", 2);
    if (!close)
        glsl_error(pp, current_location(lexer), "this comment has no closing */");
    lexer->next = close + 2;
}

/* A byte order mark or a NUL is space wherever it stands: programs join files to each other, and count
 * their terminators in their lengths. */
static void skip_space(Preprocessor *pp)
{
    Lexer *lexer = &pp->lexer;
    while (lexer->next < lexer->end) {
        char c = *lexer->next;
        if (c == ' ' || c == '\t' || c == '\v' || c == '\f' || c == '\0') {
            lexer->next++;
        } else if (is_line_ending(c) && !lexer->in_directive) {
            lexer->next++;
            lexer->at_line_start = true;
        } else if (c == '/' && starts_with(lexer->next, lexer->end, "//")) {
            while (lexer->next < lexer->end && !is_line_ending(*lexer->next))
                lexer->next++;
        } else if (c == '/' && starts_with(lexer->next, lexer->end, "/*")) {
            skip_block_comment(pp);
        } else if (c == BYTE_ORDER_MARK[0] && starts_with(lexer->next, lexer->end, BYTE_ORDER_MARK)) {
            lexer->next += strlen(BYTE_ORDER_MARK);
        } else {
            return;
        }
    }
}

Lexeme lexer_next(Preprocessor *pp)
{
    Lexer *lexer = &pp->lexer;
    const char *previous_end = lexer->next;
    skip_space(pp);
    if (lexer->next == lexer->end || is_line_ending(*lexer->next))
        return (Lexeme){.text = "", .location = current_location(lexer)};

    Lexeme lexeme = lexer_scan(lexer->next, lexer->end);
    lexeme.location = current_location(lexer);
    lexeme.starts_line = lexer->at_line_start;
    lexeme.follows_space = lexer->next != previous_end;
    lexer->at_line_start = false;
    lexer->next += lexeme.length;
    return lexeme;
}
