static struct _category_t _OBJC_$_CATEGORY_Animal_$_Eat __attribute__ ((used, section ("__DATA,__objc_const"))) = 
{
	"Animal",
	0, // &OBJC_CLASS_$_Animal,
	(const struct _method_list_t *)&_OBJC_$_CATEGORY_INSTANCE_METHODS_Animal_$_Eat,
	(const struct _method_list_t *)&_OBJC_$_CATEGORY_CLASS_METHODS_Animal_$_Eat,
	(const struct _protocol_list_t *)&_OBJC_CATEGORY_PROTOCOLS_$_Animal_$_Eat,
	(const struct _prop_list_t *)&_OBJC_$_PROP_LIST_Animal_$_Eat,
};
static void OBJC_CATEGORY_SETUP_$_Animal_$_Eat(void ) {
	_OBJC_$_CATEGORY_Animal_$_Eat.cls = &OBJC_CLASS_$_Animal;
}
