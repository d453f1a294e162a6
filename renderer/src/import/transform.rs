use glam::{Mat3, Mat4, Quat, Vec3};

/// Unlike glam's, this copes with an axis that is scaled to nothing.
pub fn decompose(matrix: Mat4) -> (Vec3, Quat, Vec3) {
    let axes = [0, 1, 2].map(|axis| matrix.col(axis).truncate().as_dvec3());
    let mut scale = glam::DVec3::from(axes.map(|axis| axis.length()));
    if axes[0].dot(axes[1].cross(axes[2])) < 0.0 {
        scale.x = -scale.x;
    }
    let mut units = [0, 1, 2].map(|axis| (axes[axis] / scale[axis]).normalize_or_zero().as_vec3());
    for axis in 0..3 {
        let (next, last) = (units[(axis + 1) % 3], units[(axis + 2) % 3]);
        if units[axis] == Vec3::ZERO {
            let across = (next + last).normalize_or(Vec3::Z).any_orthonormal_vector();
            units[axis] = next.cross(last).normalize_or(across);
        }
    }
    let rotation = Quat::from_mat3(&Mat3::from_cols(units[0], units[1], units[2])).normalize();
    (scale.as_vec3(), rotation, matrix.w_axis.truncate())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matrices_decompose_when_mirrored_or_flattened() {
        let rotation = Quat::from_euler(glam::EulerRot::XYZ, 0.3, 1.1, -2.0);
        for scale in [
            [1.0, 2.0, 3.0],
            [1.0, -2.0, 3.0],
            [0.0, 2.0, 3.0],
            [0.0, 0.0, 3.0],
            [0.0; 3],
            [1e-25; 3],
        ] {
            let matrix = Mat4::from_scale_rotation_translation(scale.into(), rotation, Vec3::X);
            let (scale, rotation, translation) = decompose(matrix);
            assert!(
                Mat4::from_scale_rotation_translation(scale, rotation, translation)
                    .abs_diff_eq(matrix, 1e-5)
            );
        }
    }
}
