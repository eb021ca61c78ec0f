#include "base/hash.h"

#include "base/random.h"

#include <string.h>

uint64_t hash_block(uint64_t seed, const void* bytes, size_t size) {
    const char* const start = bytes;
    uint64_t hash = hash_mix(seed + size);
    uint64_t word = 0;
    size_t offset = 0;
    for (; offset + sizeof word <= size; offset += sizeof word) {
        memcpy(&word, start + offset, sizeof word);
        hash = hash_mix(hash ^ word);
    }
    word = 0;
    memcpy(&word, start + offset, size - offset);
    return hash_mix(hash ^ word);
}
