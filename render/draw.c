// One picture: uploads, then the shadow map, then one pass for all the views.
#include "render/projection.h"
#include "render/state.h"
#include "render/support.h"

#include <stddef.h>
#include <string.h>

enum { FLOOR_VERTEX_COUNT = 12, SKY_VERTEX_COUNT = 3 };

_Static_assert((int)MESH_CACHE_PATIENCE > (int)PICTURES_IN_FLIGHT, "a mesh in use would be freed");

static affine_rows rows_of(const float* columns) {
    affine_rows result;
    for (uint32_t row = 0; row < 3; row++) {
        for (uint32_t column = 0; column < 4; column++) {
            result.rows[row][column] = columns[4 * column + row];
        }
    }
    return result;
}

static gpn_result write_bones(const render_gpu* gpu, picture_slot* slot, const render_list* list) {
    const VkDeviceSize size = sizeof(affine_rows) * (list->bone_count + 1);
    if (slot->bones.size < size) {
        gpu_buffer_destroy(gpu, &slot->bones);
        RETURN_ON_FAILURE(gpu_buffer_create(gpu, 2 * size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT, true,
                                            &slot->bones));
        binding_set_use_buffer(gpu, &slot->binding, BINDING_BONES, slot->bones.buffer);
    }
    affine_rows* const bones = slot->bones.mapped;
    for (uint32_t i = 0; i < list->bone_count; i++) {
        bones[i] = rows_of(list->bones[i].elements);
    }
    return GPN_OK;
}

static const gpn_material* find_material(const gpn_look* look, uint32_t index) {
    if (index == GPN_MATERIAL_INSIDE) {
        return &look->inside;
    }
    return &look->materials[index < look->material_count ? index : 0];
}

static void apply_material(const gpn_material* material, draw_call* call) {
    memcpy(call->constants.color, material->color, sizeof material->color);
    call->constants.metallic = material->metallic;
    call->constants.roughness = material->roughness;
    call->constants.alpha_cutoff = material->alpha_cutoff;
    call->variant |= (material->image ? VARIANT_TEXTURED : 0U) |
                     (material->alpha_cutoff > 0 ? VARIANT_CUTOUT : 0U) |
                     (material->double_sided ? VARIANT_DOUBLE_SIDED : 0U);
}

static gpn_result add_calls(renderer* self, gpu_batch* batch, const render_list* list,
                            const render_item* item, bool visible) {
    gpu_mesh mesh;
    RETURN_ON_FAILURE(mesh_cache_get(&self->meshes, batch, item->mesh, &mesh));
    const bool skinned = item->bone_count > 0;
    if (skinned && (mesh.bone_count > item->bone_count ||
                    (uint64_t)item->first_bone + item->bone_count > list->bone_count)) {
        return gpn_error_set(GPN_ERROR_ARGUMENT, "a skinned mesh lacks some of its %u bones",
                             mesh.bone_count);
    }
    RETURN_ON_FAILURE(render_reserve((void*)&self->calls, &self->call_capacity,
                                     self->call_count + mesh.part_count, sizeof *self->calls));
    const mat4s model = to_matrix(item->pose);
    for (uint32_t i = 0; i < mesh.part_count; i++) {
        draw_call* const call = &self->calls[self->call_count++];
        *call = (draw_call){.constants = {.model = rows_of((const float*)&model),
                                          .highlight = item->highlight,
                                          .first_bone = item->first_bone},
                            .buffer = mesh.buffer.buffer,
                            .index_offset = mesh.index_offset,
                            .part = mesh.parts[i],
                            .variant = skinned ? VARIANT_SKINNED : 0,
                            .visible = visible};
        const gpn_material* const material = find_material(item->look, call->part.material);
        apply_material(material, call);
        RETURN_ON_FAILURE(texture_cache_get(&self->textures, batch, &self->bindings,
                                            material->image, &call->texture));
    }
    return GPN_OK;
}

static gpn_result prepare(renderer* self, picture_slot* slot, const render_view* views,
                          uint32_t view_count, const render_list* list) {
    const picture_uniforms uniforms = projection_compute(views, view_count, list);
    memcpy(slot->uniforms.mapped, &uniforms, sizeof uniforms);
    RETURN_ON_FAILURE(write_bones(self->gpu, slot, list));
    self->call_count = 0;
    for (uint32_t i = 0; i < list->item_count; i++) {
        const render_item* const item = &list->items[i];
        RETURN_ON_FAILURE(add_calls(self, &slot->batch, list, item,
                                    projection_may_see(&uniforms, view_count, item)));
    }
    return GPN_OK;
}

static void record_call(const renderer* self, VkCommandBuffer commands, const draw_call* call) {
    const struct VolkDeviceTable* const vk = &self->gpu->vk;
    const VkDeviceSize start = 0;
    vk->vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, self->bindings.layout,
                                SET_TEXTURE, 1, &call->texture, 0, NULL);
    vk->vkCmdPushConstants(commands, self->bindings.layout, DRAW_CONSTANT_STAGES, 0,
                           offsetof(draw_constants, first_view), &call->constants);
    vk->vkCmdBindVertexBuffers(commands, 0, 1, &call->buffer, &start);
    vk->vkCmdBindIndexBuffer(commands, call->buffer, call->index_offset, VK_INDEX_TYPE_UINT32);
    vk->vkCmdDrawIndexed(commands, call->part.index_count, 1, call->part.first_index, 0, 0);
}

static void record_meshes(const renderer* self, const picture_slot* slot, const render_pass* pass,
                          uint32_t first_view) {
    VkCommandBuffer commands = slot->batch.commands;
    // A multiview pass forgets what was bound before it.
    self->gpu->vk.vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                          self->bindings.layout, SET_PICTURE, 1, &slot->binding.set,
                                          0, NULL);
    const draw_constants constants = {.first_view = first_view};
    self->gpu->vk.vkCmdPushConstants(commands, self->bindings.layout, DRAW_CONSTANT_STAGES, 0,
                                     sizeof constants, &constants);
    for (uint32_t variant = 0; variant < VARIANT_COUNT; variant++) {
        bool bound = false;
        for (uint32_t i = 0; i < self->call_count && pass->pipelines[variant]; i++) {
            const draw_call* const call = &self->calls[i];
            if (pass_reduce_variant(&pass->def, call->variant) != variant ||
                !(call->visible || pass_casts_shadows(&pass->def))) {
                continue;
            }
            if (!bound) {
                self->gpu->vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                                pass->pipelines[variant]);
                bound = true;
            }
            record_call(self, commands, call);
        }
    }
}

static void record_backdrop(const render_gpu* gpu, VkCommandBuffer commands, VkPipeline pipeline,
                            uint32_t vertex_count) {
    gpu->vk.vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline);
    gpu->vk.vkCmdDraw(commands, vertex_count, 1, 0, 0);
}

static void record(const renderer* self, const picture_slot* slot, const render_canvas* canvas,
                   uint32_t image_index, bool floor) {
    const render_gpu* const gpu = self->gpu;
    VkCommandBuffer commands = slot->batch.commands;
    pass_begin(gpu, commands, &self->shadow_pass, self->shadow_framebuffer,
               (VkExtent2D){SHADOW_MAP_SIZE, SHADOW_MAP_SIZE});
    record_meshes(self, slot, &self->shadow_pass, 0);
    gpu->vk.vkCmdEndRenderPass(commands);

    const render_pass* const pass = canvas->pass;
    for (uint32_t view = 0; view < canvas->runs; view++) {
        pass_begin(gpu, commands, pass,
                   canvas->targets[image_index * canvas->runs + view].framebuffer,
                   (VkExtent2D){canvas->def.width, canvas->def.height});
        // Near things first, so that the floor and the sky are shaded only where they show.
        record_meshes(self, slot, pass, view);
        if (floor) {
            record_backdrop(gpu, commands, pass->pipelines[PIPELINE_FLOOR], FLOOR_VERTEX_COUNT);
        }
        record_backdrop(gpu, commands, pass->pipelines[PIPELINE_SKY], SKY_VERTEX_COUNT);
        gpu->vk.vkCmdEndRenderPass(commands);
    }
}

gpn_result renderer_draw(renderer* self, render_canvas* canvas, uint32_t image_index,
                         const render_view* views, const render_list* list) {
    if (image_index >= canvas->def.image_count) {
        return gpn_error_set(GPN_ERROR_ARGUMENT, "the canvas has no image %u", image_index);
    }
    picture_slot* const slot = &self->slots[self->next_slot];
    self->next_slot = (self->next_slot + 1) % PICTURES_IN_FLIGHT;
    RETURN_ON_FAILURE(batch_begin(&slot->batch));
    mesh_cache_age(&self->meshes, self->gpu);
    const gpn_result prepared = prepare(self, slot, views, canvas->def.view_count, list);
    if (prepared == GPN_OK) {
        record(self, slot, canvas, image_index, list->floor);
    }
    // Even after a failure: the caches count on the uploads that have been recorded.
    const gpn_result submitted = batch_submit(&slot->batch, VK_NULL_HANDLE);
    return prepared != GPN_OK ? prepared : submitted;
}
