// Reads names such as mixamorig:LeftForeArm, Bip01 L Calf, DEF-shin.L and J_Bip_R_UpperLeg.
#include "base/array.h"
#include "rig/humanoid.h"

enum { NAME_LIMIT = 96, MOST_KEYWORDS = 8 };

// A name's meaningful words in lower case, run together.
typedef struct bone_name {
    char letters[NAME_LIMIT];
    bool starts_word[NAME_LIMIT];
    size_t length;
    float side;
} bone_name;

// For the left and middle roles. The surest word comes first: "leg" may be either half of one.
static const char* const keywords[GPN_ROLE_COUNT][MOST_KEYWORDS] = {
    [GPN_ROLE_HIPS] = {"hips", "hip", "pelvis"},
    [GPN_ROLE_HEAD] = {"head"},
    [GPN_ROLE_LEFT_UPPER_ARM] = {"upperarm", "uparm", "armupper", "humerus", "bicep", "shldr",
                                 "arm", "shoulder"},
    [GPN_ROLE_LEFT_LOWER_ARM] = {"lowerarm", "forearm", "lowarm", "loarm", "armlower", "elbow"},
    [GPN_ROLE_LEFT_HAND] = {"wrist", "hand", "palm"},
    [GPN_ROLE_LEFT_UPPER_LEG] = {"upperleg", "upleg", "legupper", "thigh", "femur", "leg", "hip"},
    [GPN_ROLE_LEFT_LOWER_LEG] = {"lowerleg", "lowleg", "loleg", "leglower", "calf", "shin", "knee",
                                 "leg"},
    [GPN_ROLE_LEFT_FOOT] = {"ankle", "foot"},
};

static const char* const filler_words[] = {"armature", "bend", "bind", "bn",    "bone", "def",
                                           "deform",   "jnt",  "jt",   "joint", "skin", "stretch"};

static bool is_upper(char letter) {
    return letter >= 'A' && letter <= 'Z';
}

static bool is_lower(char letter) {
    return letter >= 'a' && letter <= 'z';
}

// A word is a run of small letters with at most one capital before it, or a run of capitals.
static size_t word_length(const char* text) {
    size_t length = 1;
    if (is_lower(text[0]) || is_lower(text[1])) {
        while (is_lower(text[length])) {
            length++;
        }
    } else {
        while (is_upper(text[length]) && !is_lower(text[length + 1])) {
            length++;
        }
    }
    return length;
}

static void add_word(bone_name* name, const char* text, size_t length) {
    if (name->length + length >= NAME_LIMIT) {
        return;
    }
    char* word = &name->letters[name->length];
    for (size_t index = 0; index < length; index++) {
        word[index] = (char)(is_upper(text[index]) ? text[index] - 'A' + 'a' : text[index]);
    }
    word[length] = '\0';
    const bool left = strcmp(word, "l") == 0 || strcmp(word, "left") == 0;
    const bool right = strcmp(word, "r") == 0 || strcmp(word, "right") == 0;
    bool keep = !left && !right;
    if (!keep) {
        name->side = left ? 1.0F : -1.0F;
    }
    for (uint32_t index = 0; index < COUNT_OF(filler_words); index++) {
        keep = keep && strcmp(word, filler_words[index]) != 0;
    }
    if (keep) {
        name->starts_word[name->length] = true;
        name->length += length;
    }
    name->letters[name->length] = '\0';
}

static bone_name read_name(const char* text) {
    bone_name name = {0};
    while (*text) {
        size_t length = 1;
        if (is_upper(*text) || is_lower(*text)) {
            length = word_length(text);
            add_word(&name, text, length);
        }
        text += length;
    }
    return name;
}

// The longest keyword of any role that ends the name, so that "fore arm" is not taken for "arm".
static const char* ending_keyword(const bone_name* name) {
    for (size_t start = 0; start < name->length; start++) {
        for (uint32_t index = 0; name->starts_word[start] && index < GPN_ROLE_COUNT * MOST_KEYWORDS;
             index++) {
            const char* keyword = keywords[index / MOST_KEYWORDS][index % MOST_KEYWORDS];
            if (keyword && strcmp(&name->letters[start], keyword) == 0) {
                return keyword;
            }
        }
    }
    return NULL;
}

// Lower is better, and INT32_MAX is no match.
static int32_t rank_bone(const figure_bone* bone, gpn_role role) {
    const bone_name name = read_name(bone->name);
    const char* keyword = name.side == role_side(role) ? ending_keyword(&name) : NULL;
    const char* const* wanted = keywords[role_side(role) < 0.0F ? role_mirror(role) : role];
    for (int32_t rank = 0; keyword && rank < MOST_KEYWORDS && wanted[rank]; rank++) {
        if (strcmp(keyword, wanted[rank]) == 0) {
            // A hand or foot starts at the first bone with any of its words. Controls and IK
            // targets carry the same words as bones, but move no skin.
            return (role_is_limb_end(role) ? 0 : 2 * rank) + (bone->area <= 0.0F) +
                   2 * MOST_KEYWORDS * (bone->branch_area <= 0.0F);
        }
    }
    return INT32_MAX;
}

void map_by_names(const figure* body, bone_map* map) {
    // From the feet up, so that a plain "leg" is the shin unless a better name takes that role.
    for (gpn_role role = GPN_ROLE_COUNT; role-- > 0;) {
        int32_t best_rank = map->bones[role] < 0 ? INT32_MAX : 0;
        for (int32_t bone = 0; best_rank > 0 && bone < body->bone_count; bone++) {
            const int32_t rank = rank_bone(&body->bones[bone], role);
            if (rank < best_rank && map_role_of(map, bone) < 0) {
                best_rank = rank;
                map->bones[role] = bone;
            }
        }
    }
    // Of two bones that are both called "leg", the thigh is the one that carries the other.
    for (gpn_role role = GPN_ROLE_LEFT_UPPER_LEG; role < GPN_ROLE_COUNT; role += 3) {
        const int32_t thigh = map->bones[role];
        const int32_t shin = map->bones[role + 1];
        if (shin >= 0 && figure_is_within(body, thigh, shin)) {
            map->bones[role] = shin;
            map->bones[role + 1] = thigh;
        }
    }
}
