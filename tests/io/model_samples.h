// The same tetrahedron, with legs of 1 m along the axes, in each format that is read.
#ifndef TESTS_IO_MODEL_SAMPLES_H
#define TESTS_IO_MODEL_SAMPLES_H

#include "io/scratch.h"

#include <stdint.h>
#include <stdio.h>
#include <string.h>

typedef struct sample_file {
    const char* name;
    char bytes[4096];
    size_t size;
} sample_file;

static const float tetrahedron_points[12] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static const uint32_t tetrahedron_faces[12] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};

static inline void sample_add(sample_file* file, const void* bytes, size_t size) {
    memcpy(file->bytes + file->size, bytes, size);
    file->size += size;
}

// Single quotes become double ones.
static inline sample_file sample_text(const char* name, const char* text) {
    sample_file file = {.name = name};
    for (; *text; text++) {
        sample_add(&file, *text == '\'' ? "\"" : text, 1);
    }
    return file;
}

static inline const char* sample_save(sample_file file) {
    return scratch_write(file.name, file.bytes, file.size);
}

static inline sample_file sample_obj(void) {
    return sample_text("t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"
                                "f 1 3 2\nf 1 2 4\nf 1 4 3\nf -3 -2 -1\n");
}

static inline sample_file sample_stl(bool binary) {
    sample_file file = sample_text(binary ? "binary.stl" : "text.stl", "solid t\n");
    if (binary) {
        file.size = 80;
        sample_add(&file, &(uint32_t){4}, 4);
    }
    for (int corner = 0; corner < 12; corner++) {
        const float* point = &tetrahedron_points[3 * tetrahedron_faces[corner]];
        if (binary) {
            file.size += corner % 3 == 0 ? 12 : 0;
            sample_add(&file, point, 12);
            file.size += corner % 3 == 2 ? 2 : 0;
        } else {
            const char* text = scratch_format(
                "%svertex %g %g %g\n%s%s", corner % 3 ? "" : "facet normal 0 0 0\nouter loop\n",
                point[0], point[1], point[2], corner % 3 == 2 ? "endloop\nendfacet\n" : "",
                corner == 11 ? "endsolid" : "");
            sample_add(&file, text, strlen(text));
        }
    }
    return file;
}

static inline sample_file sample_ply(bool binary) {
    sample_file file = sample_text(
        binary ? "binary.ply" : "text.ply",
        scratch_format(
            "ply\nformat %s 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty "
            "float z\n"
            "property uchar red\nproperty uchar green\nproperty uchar blue\nelement face 4\n"
            "property list uchar int vertex_indices\nend_header\n%s",
            binary ? "binary_little_endian" : "ascii",
            binary ? ""
                   : "0 0 0 255 128 0\n1 0 0 255 128 0\n0 1 0 255 128 0\n0 0 1 255 128 0\n3 0 2 "
                     "1\n3 0 1 3\n3 0 3 2\n3 1 2 3\n"));
    for (int vertex = 0; binary && vertex < 4; vertex++) {
        sample_add(&file, &tetrahedron_points[3 * vertex], 12);
        sample_add(&file, "\xFF\x80", 3);
    }
    for (int face = 0; binary && face < 4; face++) {
        sample_add(&file, "\3", 1);
        sample_add(&file, &tetrahedron_faces[3 * face], 12);
    }
    return file;
}

// In inches.
static inline sample_file sample_collada(void) {
    return sample_text(
        "t.dae",
        "<?xml version='1.0'?><COLLADA version='1.4.1'><asset><unit meter='0.0254'/></asset>"
        "<library_geometries><geometry id='g'><mesh><source id='p'><float_array id='a' count='12'>"
        "0 0 0 39.37008 0 0 0 39.37008 0 0 0 39.37008</float_array><technique_common>"
        "<accessor source='#a' count='4' stride='3'><param name='X' type='float'/><param name='Y' "
        "type='float'/><param name='Z' type='float'/></accessor>"
        "</technique_common></source><vertices id='v'><input semantic='POSITION' "
        "source='#p'/></vertices>"
        "<triangles count='4'><input semantic='VERTEX' source='#v' offset='0'/><p>0 2 1 0 1 3 0 3 "
        "2 1 2 3</p></triangles>"
        "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'><node "
        "id='n'><instance_geometry url='#g'/></node>"
        "</visual_scene></library_visual_scenes><scene><instance_visual_scene "
        "url='#s'/></scene></COLLADA>");
}

// In decimetres, with Z up.
static inline sample_file sample_fbx(void) {
    return sample_text("t.fbx",
                       "; FBX 7.4.0 project file {\nFBXHeaderExtension:  {\nFBXVersion: 7400\n}\n"
                       "GlobalSettings:  {\nProperties70:  {\nP: 'UpAxis', 'int', 'Integer', "
                       "'',2\nP: 'UnitScaleFactor', 'double', 'Number', '',10\n}\n}\n"
                       "Objects:  {\nGeometry: 1, 'Geometry::t', 'Mesh' {\nVertices: *12 {\na: "
                       "0,0,0,10,0,0,0,0,10,0,-10,0\n}\n"
                       "PolygonVertexIndex: *12 {\na: 0,2,-2,0,1,-4,0,3,-3,1,2,-4\n}\n}\nModel: 2, "
                       "'Model::t', 'Mesh' {\nVersion: 232\n}\n}\n"
                       "Connections:  {\nC: 'OO',2,0\nC: 'OO',1,2\n}");
}

// `scene` holds the nodes and any other members. `uri` is null within a GLB file.
static inline sample_file sample_gltf(const char* scene, const char* uri) {
    return sample_text(
        "t.gltf",
        scratch_format("{'asset':{'version':'2.0'},'scene':0,'scenes':[{'nodes':[0]}],%s,"
                       "'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1}]}],"
                       "'accessors':[{'bufferView':0,'componentType':5126,'count':4,'type':'VEC3'},"
                       "{'bufferView':1,'componentType':5125,'count':12,'type':'SCALAR'}],"
                       "'bufferViews':[{'buffer':0,'byteLength':48},{'buffer':0,'byteOffset':48,'"
                       "byteLength':48}],"
                       "'buffers':[{%s'byteLength':96}]}",
                       scene, uri ? scratch_format("'uri':'%s',", uri) : ""));
}

static inline sample_file sample_buffer(void) {
    sample_file file = {.name = "t.bin"};
    sample_add(&file, tetrahedron_points, 48);
    sample_add(&file, tetrahedron_faces, 48);
    return file;
}

static inline sample_file sample_glb(const char* name, const char* scene) {
    sample_file json = sample_gltf(scene, NULL);
    sample_add(&json, "   ", (4 - json.size % 4) % 4);
    sample_file file = sample_text(name, "glTF");
    sample_add(&file, (const uint32_t[]){2, (uint32_t)json.size + 124, (uint32_t)json.size}, 12);
    sample_add(&file, "JSON", 4);
    sample_add(&file, json.bytes, json.size);
    sample_add(&file, "\x60\0\0\0BIN", 8);
    sample_add(&file, sample_buffer().bytes, 96);
    return file;
}

// A humanoid of rigid tetrahedra, 1.8 m tall. Node N is named "nN", and plays role N. Node 16 is a
// second chest, which only the table in `extensions` could prefer.
static inline sample_file sample_vrm(const char* extensions) {
    static const char* const children[17] = {"1,10,13", "16", "3,4,7", "", "5",  "6",  "", "8", "9",
                                             "",        "11", "12",    "", "14", "15", "", "2"};
    static const float steps[17][2] = {{0, 10},    {0, 1},     {0, 1},     {0, 4},   {2, 2},
                                       {3, 0},     {3, 0},     {-2, 2},    {-3, 0},  {-3, 0},
                                       {1, -1},    {0, -4.5F}, {0, -4.5F}, {-1, -1}, {0, -4.5F},
                                       {0, -4.5F}, {0, 1}};
    const char* nodes = "";
    for (int node = 0; node < 17; node++) {
        const double scale = node ? 1.0 : 0.1;
        nodes = scratch_format("%s%s{'name':'n%d','mesh':0,'children':[%s],'translation':[%g,%g,0],"
                               "'scale':[%g,%g,%g]}",
                               nodes, node ? "," : "", node, children[node], scale * steps[node][0],
                               scale * steps[node][1], scale, scale, scale);
    }
    return sample_glb("t.vrm", scratch_format("'nodes':[%s],'extensions':{%s}", nodes, extensions));
}

#endif
