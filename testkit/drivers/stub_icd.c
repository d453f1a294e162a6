// A Vulkan driver that crashes, or with STUB_ICD=hang never returns, while the instance is made.
// It notes each attempt in the file that STUB_ICD_LOG names.

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

static VkResult create_instance(void) {
    FILE *log = fopen(getenv("STUB_ICD_LOG"), "a");
    fputs("started\n", log);
    fclose(log);
    while (!strcmp(getenv("STUB_ICD"), "hang")) pause();
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
    return VK_ERROR_INITIALIZATION_FAILED;
}

static VkResult list_extensions(const char *layer, uint32_t *count, VkExtensionProperties *list) {
    *count = 0;
    return VK_SUCCESS;
}

VkResult vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    *version = 2;
    return VK_SUCCESS;
}

PFN_vkVoidFunction vk_icdGetInstanceProcAddr(VkInstance instance, const char *name) {
    if (!strcmp(name, "vkCreateInstance")) return (PFN_vkVoidFunction)create_instance;
    if (!strcmp(name, "vkEnumerateInstanceExtensionProperties")) return (PFN_vkVoidFunction)list_extensions;
    return NULL;
}
