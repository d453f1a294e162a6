// A Vulkan layer that fails as hardware does and software drivers never do. FAULT picks how:
//
//   swapchain  some acquires time out or are out of date, and so are some presents
//   loss       the process's sixth submission loses its device
//   memory     no allocation of over 100 MB succeeds
//
// It serves one instance and one device at a time.

#include <stdlib.h>
#include <string.h>
#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr next_instance_proc;
static PFN_vkGetDeviceProcAddr next_device_proc;
static VkInstance the_instance;
static VkDevice the_device;

#define NEXT(name) ((PFN_##name)next_device_proc(the_device, #name))

static int fault(const char *name) { return !strcmp(getenv("FAULT"), name); }

static VkResult acquire(VkDevice device, VkSwapchainKHR swapchain, uint64_t timeout,
                        VkSemaphore semaphore, VkFence fence, uint32_t *index) {
    static unsigned calls;
    calls++;
    if (fault("swapchain") && calls % 11 == 0) return VK_TIMEOUT;
    if (fault("swapchain") && (calls % 5 == 0 || calls % 13 == 0)) return VK_ERROR_OUT_OF_DATE_KHR;
    return NEXT(vkAcquireNextImageKHR)(device, swapchain, timeout, semaphore, fence, index);
}

static VkResult present(VkQueue queue, const VkPresentInfoKHR *info) {
    static unsigned calls;
    // Even a present that fails this way waits on its semaphores and gives its image back.
    VkResult result = NEXT(vkQueuePresentKHR)(queue, info);
    return fault("swapchain") && ++calls % 7 == 0 ? VK_ERROR_OUT_OF_DATE_KHR : result;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo *batches, VkFence fence) {
    static unsigned calls;
    if (fault("loss") && ++calls == 6) return VK_ERROR_DEVICE_LOST;
    return NEXT(vkQueueSubmit)(queue, count, batches, fence);
}

static VkResult allocate(VkDevice device, const VkMemoryAllocateInfo *info,
                         const VkAllocationCallbacks *allocator, VkDeviceMemory *memory) {
    if (fault("memory") && info->allocationSize > 100000000) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    return NEXT(vkAllocateMemory)(device, info, allocator, memory);
}

// The loader's link record in a create-info chain. Both kinds of record start alike.
static void *find_link(const void *chain, VkStructureType type) {
    const VkLayerInstanceCreateInfo *info = chain;
    while (info->sType != type || info->function != VK_LAYER_LINK_INFO) info = info->pNext;
    return (void *)info;
}

static VkResult create_instance(const VkInstanceCreateInfo *info,
                                const VkAllocationCallbacks *allocator, VkInstance *instance) {
    VkLayerInstanceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
    next_instance_proc = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateInstance)next_instance_proc(NULL, "vkCreateInstance"))(info, allocator, instance);
    the_instance = *instance;
    return result;
}

static VkResult create_device(VkPhysicalDevice gpu, const VkDeviceCreateInfo *info,
                              const VkAllocationCallbacks *allocator, VkDevice *device) {
    VkLayerDeviceCreateInfo *link = find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
    next_device_proc = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
    link->u.pLayerInfo = link->u.pLayerInfo->pNext;
    VkResult result = ((PFN_vkCreateDevice)next_instance_proc(the_instance, "vkCreateDevice"))(gpu, info, allocator, device);
    the_device = *device;
    return result;
}

#define INTERCEPT(wanted, function) if (!strcmp(name, wanted)) return (PFN_vkVoidFunction)function

PFN_vkVoidFunction fault_device_proc(VkDevice device, const char *name) {
    INTERCEPT("vkGetDeviceProcAddr", fault_device_proc);
    INTERCEPT("vkAcquireNextImageKHR", acquire);
    INTERCEPT("vkQueuePresentKHR", present);
    INTERCEPT("vkQueueSubmit", submit);
    INTERCEPT("vkAllocateMemory", allocate);
    return next_device_proc(device, name);
}

PFN_vkVoidFunction fault_instance_proc(VkInstance instance, const char *name) {
    INTERCEPT("vkGetInstanceProcAddr", fault_instance_proc);
    INTERCEPT("vkGetDeviceProcAddr", fault_device_proc);
    INTERCEPT("vkCreateInstance", create_instance);
    INTERCEPT("vkCreateDevice", create_device);
    return next_instance_proc ? next_instance_proc(instance, name) : NULL;
}
