// Generated from native/ffi by its test "bindings". Do not edit.

refuse! {
    rf_settings_complete(*const u8, u32, *const u8, u32, *const u8);
    rf_bake_start(u64, *const u8, u32, *const u8);
    rf_job_profile(u64, *const u8, u32, *const u8);
    rf_job_progress(u64, *const u8, u32, *const u8);
    rf_job_report(u64, *const u8, u32, *const u8);
    rf_job_stride(u64, u32, *const u8, u32, *const u8);
    rf_loco_survey_create(u64, *const u8);
    rf_loco_survey_ask(u64, *const u8);
    rf_loco_survey_tell(u64, f32, *const u8, u32);
    rf_loco_survey_profile(u64, *const u8, u32, *const u8);
    rf_loco_keep_map(u64, u64, *const u8, u32, *const u8);
    rf_loco_survey_report(u64, *const u8, u32, *const u8);
    rf_phys_create(*const u8, u32, *const u8, u32, *const u8);
    rf_phys_plan(u64, *const u8, u32, *const u8);
    rf_phys_fit(u64, *const u8, u32, *const u8, u32, *const u8);
    rf_phys_ask(u64, *const u8, u32, *const u8);
    rf_phys_tell(u64, *const u8, u32, *const u8, u32);
    rf_phys_report(u64, u32, *const u8, u32, *const u8, u32, *const u8);
    rf_ragdoll_check_create(u64, u64, f32, *const u8);
    rf_ragdoll_check_ask(u64, *const u8, u32, *const u8);
    rf_ragdoll_check_tell(u64, *const u8, u32);
    rf_page_start(u64, *const u8, u32, *const u8);
    rf_job_page(u64, *const u8, u32, *const u8);
    rf_rig_create(*const u8, u32, *const u8, u32, *const u8);
    rf_rig_add_mesh(u64, *const u8);
    rf_rig_add_clip(u64, *const u8, u32, *const u8, u32);
    rf_fit_capsules(*const u8, u32, *const u8, u32, *const u8, u32, *const u8);
}
