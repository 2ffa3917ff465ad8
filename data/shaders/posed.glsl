// A blend of two of an MDL's poses, and its shading.

void add_pose(float first_vertex, float weight, inout vec3 position, inout vec3 normal)
{
    int index = int(first_vertex) + VERTEX_INDEX;
    uvec2 bytes = texelFetch(poses, ivec2(index % POSE_ROW, index / POSE_ROW), 0).xy;
    position += vec3(ivec3((bytes.xxx >> uvec3(0u, 8u, 16u)) & 255u)) * weight;
    normal += vec3(ivec3(bytes.yyy << uvec3(24u, 16u, 8u)) >> 24) * weight;
}

void posed(inout Vertex vertex)
{
    vec3 normal = vec3(0.0);
    add_pose(in_poses.x, 1.0 - in_poses.z, vertex.position, normal);
    add_pose(in_poses.y, in_poses.z, vertex.position, normal);
    float facing = dot(normal, in_toward_light) / 127.0;
    vertex.color.rgb *= 1.0 + max(facing, facing * BACK_SHADE);
    vertex.uv = in_skin_uv;
}
