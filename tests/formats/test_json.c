#include "formats/json.h"
#include "samples.h"

ENGINE_SUITE(json);

static kwr_json json;

static kwr_status parse(const char *text) {
    serve_text("a.json", text);
    return kwr_json_load(engine, "a.json", &json);
}

Test(json, broken_text_gives_its_place) {
    FAILS(parse(" \n"), KWR_ERR_FORMAT, "a.json:1:1: is empty");
    FAILS(parse("{\r\n \"é\": x}"), KWR_ERR_FORMAT, "a.json:2:7: not valid JSON");
    FAILS(parse("{\"a\": [1, 2"), KWR_ERR_FORMAT, "cut off");
    FAILS(parse("{}\r{}"), KWR_ERR_FORMAT, "a.json:2:1: more text");
}

Test(json, nesting_stops_at_the_limit_and_brackets_in_text_do_not_count) {
    char text[200] = {0};
    memset(text, '[', 64);
    memset(stpcpy(text + 64, "\"[\\\"[\""), ']', 64);
    OK(parse(text));
    kwr_json_free(&json);
    FAILS(parse(text_of("[%s]", text)), KWR_ERR_LIMIT, "a.json:1:65: JSON is nested past");
}

Test(json, fields_give_values_or_fallbacks) {
    OK(parse("\xef\xbb\xbf{\"n\": 3e1, \"t\": \"\\u00e9\", \"b\": false, \"none\": null}"));
    CHECK_EQ(kwr_json_integer(&json, json.root, "n", 0, 30, -1), 30);
    CHECK_EQ(kwr_json_integer(&json, json.root, "N", 0, 30, -1), -1);
    CHECK(kwr_json_number(&json, json.root, "none", 1.5) == 1.5);
    CHECK(!strcmp(kwr_json_text(&json, json.root, "t", ""), "é"));
    CHECK(!kwr_json_bool(&json, json.root, "b", true) && kwr_json_bool(&json, NULL, "b", true));
    CHECK(kwr_json_require(&json, json.root, "n t b"));
    CHECK(!kwr_json_require(&json, json.root, "n none"));
    FAILS(json.status, KWR_ERR_FORMAT, "a.json:1:1: \"none\" is missing");
    kwr_json_free(&json);
}

Test(json, the_first_wrong_field_is_reported_where_it_stands) {
    static const char *const values[] = {"1.5", "31", "1e999", "\"3\"", "[]"};
    for (size_t i = 0; i < KWR_COUNT(values); i++) {
        OK(parse(text_of("{\"a\": [[], {}, \",[\"],\n  \"n\": %s}", values[i])));
        CHECK_EQ(kwr_json_integer(&json, json.root, "n", 0, 30, -1), -1);
        kwr_json_text(&json, json.root, "a", NULL);
        FAILS(json.status, KWR_ERR_FORMAT, "a.json:2:3: \"n\" must be a whole number");
        kwr_json_free(&json);
    }
}
